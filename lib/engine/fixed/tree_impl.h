/* ffLDL in real numbers. All is secret but the verdict on a key.
 *
 * The root's diagonal is a and q^2 / a, and its L is b / a. Below it, slots x and y of a diagonal
 * give rho = (x - y) / (x + y), the left child's slot (x + y) / 2 and the right child's
 * 2 x y / (x + y); L is rho times the twiddle. The tree of q^2 / a is that of a, *mirrored*: the
 * children change places, rho changes sign, and a leaf x stands for q^2 / x. */
#ifndef TERCEL_ENGINE_FIXED_TREE_IMPL_H
#define TERCEL_ENGINE_FIXED_TREE_IMPL_H

#include "engine/engine.h"
#include "engine/fixed/fft_impl.h"
#include "engine/fixed/products_impl.h"
#include "engine/fixed/roots_impl.h"

/* A valid key's slots of a are at least q / 1.17^2 over n / 2, which is more than this. */
#define LEAST_SLOT 16

/* Moves the real parts of complex slots of a to the first half of their room. Returns nonzero if
 * one is too small for a valid key. */
OUT_OF_LINE uint32_t keep_real_parts(fx_cell *cells, size_t slots) {
    uint32_t invalid = 0;
    for (size_t j = 0; j < slots; j++) {
        const fx slot = fx_load(&cells[2 * j]);
        fx_store(&cells[j], slot);
        invalid |= ((uint32_t)fx_floor(slot) - LEAST_SLOT) >> 31;
    }
    return invalid;
}

/* That, for all n/2 slots of a, from its pairs. */
FORCE_INLINE uint32_t transform_diagonal(fx_cell *out, const residue *pairs, size_t n) {
    fixed_fft((fx_slot *)out, pairs, n);
    return keep_real_parts(out, n / 2);
}

FIXED_STEP void divide_cell(fx_cell *x, fx_inverse y) { fx_store(x, fx_divide(fx_load(x), y)); }

/* Replaces the slots of b by those of the root's L. */
OUT_OF_LINE void divide_by_diagonal(fx_slot *b, const fx_cell *a, size_t n) {
    if (DONE_IN_LANES(n / 4, divide_in_lanes(b, a, n / 2))) {
        return;
    }
    for (size_t j = 0; j < n / 2; j++) {
        const fx_inverse inverse = fx_invert(fx_load(&a[j]));
        divide_cell(&b[j].re, inverse);
        divide_cell(&b[j].im, inverse);
    }
}

/* LDL* of two slots, `stride` apart. An output may be either of them. */
FIXED_STEP void decompose(fx_cell *left, fx_cell *right, fx_cell *rho, const fx_cell *pair,
                          size_t stride) {
    const fx x = fx_load(pair), y = fx_load(pair + stride);
    TERCEL_ASSERT(fx_within(x, 24) && fx_within(y, 24));
    const fx mean = fx_half(fx_add(x, y)), deviation = fx_half(fx_sub(x, y));
    const fx ratio = fx_divide(deviation, fx_invert(mean));
    fx_store(left, mean);
    fx_store(right, fx_sub(mean, fx_mul(ratio, deviation)));
    fx_store(rho, ratio);
}

/* 2^64 (sigma_min - 1), exactly. */
FORCE_INLINE uint64_t sigma_min_less_one(const tercel_sampling_rules *rules) {
    TERCEL_ASSERT(rules->sigma_min >> 52 == 1023);
    return rules->sigma_min << 12;
}

/* kappa = sigma_min lambda, which is below 1 for a valid key. */
FORCE_INLINE fx kappa_of(uint64_t lambda, const tercel_sampling_rules *rules) {
    return fx_add(fx_of(0, lambda), fx_of(0, fraction_mul(lambda, sigma_min_less_one(rules))));
}

FIXED_STEP uint64_t leaf_root(const fx_cell *leaf) { return fx_inverse_root(fx_load(leaf)); }

/* lambda = 1 / sigma' = sqrt(x) / sigma for the leaf x, or for its mirror image. `root` is
 * leaf_root(x). Sets bits of *invalid unless sigma' > sigma_min; as the mirror image must
 * pass too, sigma' is then below sigma_max. */
FIXED_STEP uint64_t leaf_lambda(uint32_t *invalid, const fx_cell *leaf, uint64_t root,
                                bool mirrored, const tercel_sampling_rules *rules) {
    const fx x = fx_load(leaf), scaled = fx_mul_fraction(mirrored ? fx_of(Q, 0) : x, root);
    const uint64_t lambda =
        fx_fraction(fx_shift_right(fx_mul_fraction(scaled, inverse_sigma_of(rules)), 6));
    const uint32_t whole = (uint32_t)fx_floor(x);
    *invalid |= ((whole - ROOT_FROM) | (ROOT_BELOW - 1 - whole)) >> 31 |
                (uint32_t)fx_floor(kappa_of(lambda, rules));
    return lambda;
}

#endif
