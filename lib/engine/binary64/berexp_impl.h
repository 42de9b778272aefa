/* BerExp, and with it one trial of SamplerZ, exactly as the reference computes them. Values are the
 * same in every lane. Timing shows only the outcome and how many bytes the Bernoulli test compared.
 */
#ifndef TERCEL_ENGINE_BINARY64_BEREXP_IMPL_H
#define TERCEL_ENGINE_BINARY64_BEREXP_IMPL_H

#include "engine/approx_exp_impl.h"
#include "engine/base_sampler_impl.h"
#include "engine/engine.h"

#define INVERSE_LN2_BITS 0x3FF71547652B82FEU

FORCE_INLINE uint64_t to_fixed_point(vf a) { return (uint64_t)vf_trunc64(vf_scale(a, 63)) << 1; }

/* What a trial needs of a leaf's lambda. */
typedef struct {
    vf half_square; /* d = lambda^2 / 2 */
    uint64_t kappa; /* lambda sigma_min, scaled by 2^64 */
} plain_leaf;

FORCE_INLINE plain_leaf plain_leaf_of(vf lambda, const tercel_sampling_rules *rules) {
    return (plain_leaf){vf_scale(vf_mul(lambda, lambda), -1),
                        to_fixed_point(vf_mul(lambda, vf_splat(rules->sigma_min)))};
}

/* Accepts z with probability kappa exp(-x), x = (z - fraction)^2 d - z0^2 K0. */
FORCE_INLINE bool ber_exp(int32_t z, uint32_t z0, tercel_generator *generator, vf fraction,
                          const plain_leaf *leaf) {
    vf offset = vf_sub(vf_from_int(z), fraction);
    vf x = vf_sub(vf_mul(vf_mul(offset, offset), leaf->half_square),
                  vf_mul(vf_from_int((int32_t)(z0 * z0)), vf_splat(K0_BITS)));
    int32_t k = vf_trunc32(vf_mul(x, vf_splat(INVERSE_LN2_BITS)));
    vf y = vf_sub(x, vf_mul(vf_from_int(k), vf_splat(LN2_BITS)));
    uint32_t capped = ((uint32_t)k | sign_mask((uint32_t)(63 - k))) & 63;
    uint64_t p = shift_right_secret(2 * approx_exp(to_fixed_point(y), leaf->kappa) - 1, capped);
    return draws_below(generator, p);
}

/* Draws *z, and tests it. */
KERNEL bool plain_trial(int32_t *z, tercel_generator *generator, vf fraction,
                        const plain_leaf *leaf, bool wide_draw) {
    const uint8_t *draw = generator_read(generator, DRAW_BYTES);
    const vw words[3] = {vw_splat(load_le32(draw)), vw_splat(load_le32(draw + 4)),
                         vw_splat(load_le32(draw + 6) >> 16)};
    vw z0 = base_sample(words, wide_draw);
    *z = (int32_t)vw_first(signed_sample(z0, words, wide_draw));
    return ber_exp(*z, vw_first(z0), generator, fraction, leaf);
}

#endif
