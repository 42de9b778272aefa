/* The floating-point kernels of ntru/kernels.h. */
#ifndef TERCEL_NTRU_FLOAT_KERNELS_IMPL_H
#define TERCEL_NTRU_FLOAT_KERNELS_IMPL_H

#include "arch/complex_impl.h"
#include "ntru/integer_kernels_impl.h"

_Static_assert(VQ_LANES == VF_LANES, "a float's bits take one integer lane");

#define F64_POWER_OF_TWO(exponent) ((f64)(1023 + (exponent)) << 52)

FORCE_INLINE vf ntru_float_of(vq bits) {
    f64 lanes[VF_LANES];
    vq_store(lanes, bits);
    return vf_load(lanes);
}

FORCE_INLINE vq ntru_bits_of(vf a) {
    f64 lanes[VF_LANES];
    vf_store(lanes, a);
    return vq_load(lanes);
}

/* word 2^exponent, for a word of 31 bits. Vectors use a float whose last place is that weight. */
FORCE_INLINE vf ntru_weighted(vq word, int exponent) {
#if VF_LANES == 1
    return vf_scale(vf_from_int((int32_t)word), exponent);
#else
    const f64 base = F64_POWER_OF_TWO(52 + exponent);
    return vf_sub(ntru_float_of(word | base), vf_splat(base));
#endif
}

/* Bits 31 j to 31 j + 30 of the coefficients from number i on. */
FORCE_INLINE vq ntru_word(const bigpoly *a, size_t i, size_t j) {
    const size_t at = j * NTRU_WORD_BITS, l = min_size(at / BIGPOLY_LIMB_BITS, a->len - 1);
    const int32_t *limbs = a->limbs + l * a->n + i;
    vq bits = vq_load_i32(limbs);
    if (l + 1 < a->len) {
        bits += vq_load_i32(limbs + a->n) << BIGPOLY_LIMB_BITS;
    }
    if (l + 2 < a->len) {
        bits += vq_load_i32(limbs + 2 * a->n) << 2 * BIGPOLY_LIMB_BITS;
    }
    return bits >> (unsigned)(at - l * BIGPOLY_LIMB_BITS) & INT32_MAX;
}

static void ntru_top_words(f64 *out, const bigpoly *a, size_t words) {
    const size_t lowest = words > NTRU_TOP_WORDS ? words - NTRU_TOP_WORDS : 0;
    /* Words beyond the top limb would only repeat the sign. */
    while ((words - 1) * NTRU_WORD_BITS >= (a->len - 1) * BIGPOLY_LIMB_BITS + 32) {
        words--;
    }
    for (size_t i = 0; i < a->n; i += VF_LANES) {
        const vq top = ntru_word(a, i, words - 1), negative = top >> (NTRU_WORD_BITS - 1);
        const vq flip = (negative << NTRU_WORD_BITS) - negative;
        vq carry = negative;
        vf sum = vf_splat(0);
        for (size_t j = lowest; j < words; j++) {
            const vq word = ((j + 1 < words ? ntru_word(a, i, j) : top) ^ flip) + carry;
            const vf term = ntru_weighted(word & INT32_MAX, NTRU_WORD_BITS * (int)(j - lowest));
            sum = j == lowest ? term : vf_add(sum, term);
            carry = word >> NTRU_WORD_BITS;
        }
        vq_store(out + i, ntru_bits_of(sum) | negative << 63);
    }
}

static void ntru_from_small(f64 *out, const int8_t *a, size_t n) {
    for (size_t i = 0; i < n; i += VF_LANES) {
        vf_store(out + i, vf_load_i8(a + i));
    }
}

static void ntru_from_limbs(f64 *out, const int32_t *a, size_t n) {
    for (size_t i = 0; i < n; i += VF_LANES) {
        vf_store(out + i, vf_load_i32(a + i));
    }
}

#ifdef OWN_vq_round
FORCE_INLINE void ntru_round_loop(int32_t *out, const f64 *a, size_t n, int exponent, bool wide) {
    for (size_t i = 0; i < n; i += step_of(wide)) {
        ntru_store_limbs(out + i, vq_round(vf_scale(vf_get(a + i, wide), -exponent)),
                         step_of(wide));
    }
}
#else
/* Around 1.5 2^(52 + e), floats are 2^e apart and their bits count up from a multiple of 2^32. */
FORCE_INLINE void ntru_round_loop(int32_t *out, const f64 *a, size_t n, int exponent, bool wide) {
    const vf rounder = vf_splat(F64_POWER_OF_TWO(52 + exponent) | (f64)1 << 51);
    for (size_t i = 0; i < n; i += step_of(wide)) {
        const vf sum = vf_add(vf_get(a + i, wide), rounder);
        ntru_store_limbs(out + i, ntru_bits_of(sum), step_of(wide));
    }
}
#endif

static void ntru_round(int32_t *out, const f64 *a, size_t n, int exponent) {
    AT_BEST_WIDTH(n, ntru_round_loop, out, a, n, exponent);
}

FORCE_INLINE void ntru_multiply_loop(slot_array a, slot_array b, size_t m, bool conjugate,
                                     bool wide) {
    for (size_t i = 0; i < m; i += step_of(wide)) {
        const vc y = vc_get(b, i, wide);
        vc_put(a, i, vc_mul(vc_get(a, i, wide), conjugate ? vc_conj(y) : y), wide);
    }
}

static void ntru_multiply(f64 *a, const f64 *b, size_t m, bool conjugate) {
    AT_BEST_WIDTH(m, ntru_multiply_loop, slots_at(a, m), slots_at(b, m), m, conjugate);
}

FORCE_INLINE void ntru_scale_loop(slot_array a, const f64 *reals, size_t m, bool wide) {
    for (size_t i = 0; i < m; i += step_of(wide)) {
        vc_put(a, i, vc_mul_real(vc_get(a, i, wide), vf_get(reals + i, wide)), wide);
    }
}

static void ntru_scale(f64 *a, const f64 *reals, size_t m) {
    AT_BEST_WIDTH(m, ntru_scale_loop, slots_at(a, m), reals, m);
}

FORCE_INLINE void ntru_norms_loop(f64 *reals, slot_array a, size_t m, bool wide) {
    for (size_t i = 0; i < m; i += step_of(wide)) {
        vf_put(reals + i, vc_norm(vc_get(a, i, wide)), wide);
    }
}

static void ntru_norms(f64 *reals, const f64 *a, size_t m) {
    AT_BEST_WIDTH(m, ntru_norms_loop, reals, slots_at(a, m), m);
}

FORCE_INLINE void ntru_add_loop(f64 *a, const f64 *b, size_t count, bool wide) {
    for (size_t i = 0; i < count; i += step_of(wide)) {
        vf_put(a + i, vf_add(vf_get(a + i, wide), vf_get(b + i, wide)), wide);
    }
}

static void ntru_add(f64 *a, const f64 *b, size_t count) {
    AT_BEST_WIDTH(count, ntru_add_loop, a, b, count);
}

FORCE_INLINE void ntru_invert_loop(f64 *a, size_t count, bool wide) {
    for (size_t i = 0; i < count; i += step_of(wide)) {
        vf_put(a + i, vf_div(vf_splat(F64_POWER_OF_TWO(0)), vf_get(a + i, wide)), wide);
    }
}

static void ntru_invert(f64 *a, size_t count) { AT_BEST_WIDTH(count, ntru_invert_loop, a, count); }

#endif
