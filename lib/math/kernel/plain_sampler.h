/* One trial of SamplerZ, exactly as the reference computes it. Values are the same in every lane.
 * Timing shows only the outcome and how many bytes the Bernoulli test compared. */
#ifndef TERCEL_MATH_KERNEL_PLAIN_SAMPLER_H
#define TERCEL_MATH_KERNEL_PLAIN_SAMPLER_H

#include "base/secret.h"
#include "math/kernel/base_sampler.h"

#define K0_BITS 0x3FC34F8BC183BBC2U /* 1 / (2 sigma_max^2) */
#define LN2_BITS 0x3FE62E42FEFA39EFU
#define INVERSE_LN2_BITS 0x3FF71547652B82FEU

/* floor(a b / 2^64) */
#ifndef multiply_high
ALWAYS_INLINE uint64_t multiply_high(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX
    return (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
#else
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32), b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    uint64_t first = (uint64_t)a0 * b1 + ((uint64_t)a0 * b0 >> 32);
    uint64_t second = (uint64_t)a1 * b0 + (uint32_t)first;
    return (uint64_t)a1 * b1 + (first >> 32) + (second >> 32);
#endif
}
#endif

/* About 2^63 kappa exp(-y), from y in [0, ln 2] and kappa in [0, 1), both scaled by 2^64. */
#ifndef approx_exp
ALWAYS_INLINE uint64_t approx_exp(uint64_t y, uint64_t kappa) {
    uint64_t a = tercel_exp_coefficients[0];
    UNROLL
    for (size_t j = 1; j < 13; j++) {
        a = tercel_exp_coefficients[j] - multiply_high(y, a);
    }
    return multiply_high(kappa, a);
}
#endif

ALWAYS_INLINE uint64_t to_fixed_point(vf a) { return (uint64_t)vf_trunc64(vf_scale(a, 63)) << 1; }

/* What a trial needs of a leaf's lambda. */
typedef struct {
    vf half_square; /* d = lambda^2 / 2 */
    uint64_t kappa; /* lambda sigma_min, scaled by 2^64 */
} plain_leaf;

ALWAYS_INLINE plain_leaf plain_leaf_of(vf lambda, const tercel_sampling_rules *rules) {
    return (plain_leaf){vf_scale(vf_mul(lambda, lambda), -1),
                        to_fixed_point(vf_mul(lambda, vf_splat(rules->sigma_min)))};
}

/* Accepts z with probability kappa exp(-x), x = (z - fraction)^2 d - z0^2 K0. */
ALWAYS_INLINE bool accepts(int32_t z, uint32_t z0, tercel_generator *generator, vf fraction,
                           const plain_leaf *leaf) {
    vf offset = vf_sub(vf_from_int(z), fraction);
    vf x = vf_sub(vf_mul(vf_mul(offset, offset), leaf->half_square),
                  vf_mul(vf_from_int((int32_t)(z0 * z0)), vf_splat(K0_BITS)));
    int32_t k = vf_trunc32(vf_mul(x, vf_splat(INVERSE_LN2_BITS)));
    vf y = vf_sub(x, vf_mul(vf_from_int(k), vf_splat(LN2_BITS)));
    uint32_t capped = ((uint32_t)k | hide32((uint32_t)((63 - k) >> 31))) & 63;
    uint64_t p = shift_right_secret(2 * approx_exp(to_fixed_point(y), leaf->kappa) - 1, capped);

    for (unsigned byte = 0; byte < 8; byte++, p <<= 8) {
        uint32_t difference = *generator_read(generator, 1) - (uint32_t)(p >> 56);
        if (!declassify_is_zero(difference)) {        /* Public: a tie has probability 1/256. */
            return declassify(difference >> 31) != 0; /* Public: the rate of acceptance is fixed. */
        }
    }
    return false;
}

/* Draws *z, and tests it. */
static bool plain_trial(int32_t *z, tercel_generator *generator, vf fraction,
                        const plain_leaf *leaf, bool wide_draw) {
    const uint8_t *draw = generator_read(generator, DRAW_BYTES);
    const vw words[3] = {vw_splat(load_le32(draw)), vw_splat(load_le32(draw + 4)),
                         vw_splat(load_le32(draw + 6) >> 16)};
    vw z0 = base_sample(words, wide_draw);
    *z = (int32_t)vw_first(signed_sample(z0, words, wide_draw));
    return accepts(*z, vw_first(z0), generator, fraction, leaf);
}

#endif
