/* The fixed-point engine's three calls (engine/engine.h), and where each keeps what. */
#ifndef TERCEL_ENGINE_FIXED_FFSAMPLING_H
#define TERCEL_ENGINE_FIXED_FFSAMPLING_H

#include "engine/fixed/walk.h"

/* An expanded key, by the offsets of its parts in units of n bytes. */
enum {
    KEY_MULTIPLIERS = 0, /* NTT(f) and NTT(F) */
    KEY_LAMBDAS = 8,     /* of the mirrored walk, and then of the other */
    KEY_ROOT = 16,       /* L */
    KEY_TREE = 28        /* 3 (logn - 1) */
};
_Static_assert((KEY_TREE + 3 * 9) << 10 <= EXPANDED_KEY_BYTES(10) &&
                   (KEY_TREE + 3 * 8) << 9 <= EXPANDED_KEY_BYTES(9),
               "engine.h");

#define PART(memory, offset) ((void *)((uint8_t *)(uintptr_t)(memory) + (offset) * n))

/* Level by level, so that no division waits for another. The leaves replace the diagonal. */
static void store_tree(fx_cell *rho, fx_cell *diagonal, size_t slots) {
    for (size_t stride = 1; stride < slots; stride *= 2, rho += slots / 2) {
        if (DONE_IN_LANES(slots, decompose_in_lanes(rho, diagonal, stride, slots / 2))) {
            continue;
        }
        for (size_t i = 0; i < slots / 2; i++) {
            fx_cell *pair = diagonal + 2 * i - (i & (stride - 1));
            decompose(pair, pair + stride, rho + i, pair, stride);
        }
    }
}

/* Returns nonzero if a leaf is out of range. */
static uint32_t store_lambdas(uint64_t *lambdas, const fx_cell *leaves, size_t slots,
                              const tercel_sampling_rules *rules) {
    uint32_t invalid = 0;
    const bool roots_stored =
        DONE_IN_LANES(slots, inverse_roots_in_lanes(lambdas + slots, leaves, slots));
    for (size_t i = 0; i < slots; i++) {
        const uint64_t root =
            roots_stored ? lambdas[slots + i] : fx_inverse_root(fx_load(&leaves[i]));
        lambdas[slots - 1 - i] = leaf_lambda(&invalid, &leaves[i], root, true, rules);
        lambdas[slots + i] = leaf_lambda(&invalid, &leaves[i], root, false, rules);
    }
    return invalid;
}

static bool expand_fixed_key(void *expanded, const tercel_basis *basis,
                             const tercel_sampling_rules *rules, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    residue *a = PART(scratch, 16), *b = PART(scratch, 20);
    fx_cell *diagonal = scratch;
    uint32_t invalid = gram_terms(scratch, basis, logn);
    memcpy(PART(expanded, KEY_MULTIPLIERS), scratch, 8 * n);
    pair_coefficients(a, PART(scratch, 8), n);
    pair_coefficients(b, PART(scratch, 12), n);
    invalid |= transform_diagonal(diagonal, a, n);
    if (!declassify_is_zero(invalid)) { /* Public: the same for every valid key. */
        return false;
    }
    fixed_fft(PART(expanded, KEY_ROOT), b, n);
    divide_by_diagonal(PART(expanded, KEY_ROOT), diagonal, n);
    store_tree(PART(expanded, KEY_TREE), diagonal, n / 2);
    invalid = store_lambdas(PART(expanded, KEY_LAMBDAS), diagonal, n / 2, rules);
    return declassify_is_zero(invalid); /* Public: the same for every valid key. */
}

static void sample_fixed_lattice(int16_t *z, const int16_t *c, const void *expanded,
                                 const tercel_sampling_rules *rules, tercel_generator *generator,
                                 void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    int16_t *rests = PART(scratch, 12);
    walk_state w;
    split_target(z, rests, c, PART(expanded, KEY_MULTIPLIERS), logn, scratch);
    start_walks(&w, z, rests, scratch, rules, generator);
    w.lambdas = PART(expanded, KEY_LAMBDAS);
    w.table = PART(scratch, 16);
    tabulate_leaves(PART(scratch, 16), w.lambdas, n, rules);
    walk_stored(&w, w.t, logn - 1, PART(expanded, KEY_TREE));
    turn_root(&w, PART(expanded, KEY_ROOT));
    w.lambdas += n / 2;
    w.table += n / 2;
    walk_stored(&w, w.t, logn - 1, PART(expanded, KEY_TREE));
}

/* The small walk's scratch, in units of n bytes. The integers of a are only the n/2 that determine
 * it. The root's L takes the place of the spare cells and of both Gram terms. */
enum {
    SMALL_CORRECTION = 0,
    SMALL_DIAGONAL = 12,
    SMALL_SPARE = 18,
    SMALL_A = 24,
    SMALL_B = 26,
    SMALL_RESTS = 30
};
_Static_assert((SMALL_RESTS + 4) << 9 == FIXED_SCRATCH_BYTES(9), "engine.h");

/* a is self-adjoint: coefficient j + n/2 is minus coefficient n/2 - j, and coefficient n/2 is 0. */
static uint32_t restore_diagonal(void *scratch, size_t n) {
    const residue *a = PART(scratch, SMALL_A);
    residue *pairs = PART(scratch, SMALL_A - 4);
    for (size_t j = 0; j < n / 2; j++) {
        pairs[2 * j] = a[j];
        pairs[2 * j + 1] = j == 0 ? 0 : 0 - a[n / 2 - j];
    }
    return transform_diagonal(PART(scratch, SMALL_DIAGONAL), pairs, n);
}

static bool sample_fixed_lattice_rebuilding(int16_t *z, const int16_t *c, const tercel_basis *basis,
                                            const tercel_sampling_rules *rules,
                                            tercel_generator *generator, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    fx_cell *diagonal = PART(scratch, SMALL_DIAGONAL), *spare = PART(scratch, SMALL_SPARE);
    residue *a = PART(scratch, SMALL_A), *pairs = PART(scratch, 16);
    uint32_t invalid = gram_terms(scratch, basis, logn);
    pair_coefficients(PART(scratch, SMALL_B), PART(scratch, 12), n);
    pair_coefficients(pairs, PART(scratch, 8), n);
    for (size_t j = 0; j < n / 2; j++) {
        a[j] = pairs[2 * j];
    }
    split_target(z, PART(scratch, SMALL_RESTS), c, scratch, logn, PART(scratch, 8));
    invalid |= restore_diagonal(scratch, n);
    if (!declassify_is_zero(invalid)) { /* Public: the same for every valid key. */
        return false;
    }
    walk_state w;
    start_walks(&w, z, PART(scratch, SMALL_RESTS), PART(scratch, SMALL_CORRECTION), rules,
                generator);
    walk_rebuilding(&w, w.t, logn - 1, diagonal, 1, spare);
    if (w.refused) {
        return false;
    }
    fx_slot *L = PART(scratch, SMALL_SPARE);
    restore_diagonal(scratch, n);
    fixed_fft(L, PART(scratch, SMALL_B), n);
    divide_by_diagonal(L, diagonal, n);
    turn_root(&w, L);
    walk_rebuilding(&w, w.t, logn - 1, diagonal, 1, spare);
    return !w.refused;
}

#endif
