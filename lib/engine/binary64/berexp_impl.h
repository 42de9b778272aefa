/* The probability that BerExp accepts, exactly as the reference computes it. Values are the same in
 * every lane, and all are secret. */
#ifndef TERCEL_ENGINE_BINARY64_BEREXP_IMPL_H
#define TERCEL_ENGINE_BINARY64_BEREXP_IMPL_H

#include "sampler/approx_exp_impl.h"

#define INVERSE_LN2_BITS 0x3FF71547652B82FEU

FORCE_INLINE uint64_t to_fixed_point(vf a) { return (uint64_t)vf_trunc64(vf_scale(a, 63)) << 1; }

/* 2^64 kappa exp(-x), for x = (z - fraction)^2 d - z0^2 K0 and d = lambda^2 / 2. */
KERNEL uint64_t ber_exp(int32_t z, f64 fraction, f64 d, uint64_t kappa) {
    const uint32_t z0 = (uint32_t)(z - 1) ^ sign_mask((uint32_t)(z - 1));
    vf offset = vf_sub(vf_from_int(z), vf_splat(fraction));
    vf x = vf_sub(vf_mul(vf_mul(offset, offset), vf_splat(d)),
                  vf_mul(vf_from_int((int32_t)(z0 * z0)), vf_splat(K0_BITS)));
    int32_t k = vf_trunc32(vf_mul(x, vf_splat(INVERSE_LN2_BITS)));
    vf y = vf_sub(x, vf_mul(vf_from_int(k), vf_splat(LN2_BITS)));
    uint32_t capped = ((uint32_t)k | sign_mask((uint32_t)(63 - k))) & 63;
    uint64_t p = 2 * approx_exp(to_fixed_point(y), kappa) - 1;
    return shift_right_secret(p, capped);
}

#endif
