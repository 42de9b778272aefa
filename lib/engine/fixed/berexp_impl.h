/* The probability that BerExp accepts, in fixed point. All is secret. */
#ifndef TERCEL_ENGINE_FIXED_BEREXP_IMPL_H
#define TERCEL_ENGINE_FIXED_BEREXP_IMPL_H

#include "engine/fixed/roots_impl.h"

#define K0_FRACTION 0x269F178307778416U /* 1 / (2 sigma_max^2) */
#define INVERSE_LN2_31 0xB8AA3B29U      /* 2^31 / ln 2, rounded down */

/* 2^64 kappa exp(-x), for x = (lambda (z - fraction))^2 / 2 - z0^2 K0, which is in [0, 64). With
 * x = k ln 2 + y, k is taken from 25 fraction bits, so y may pass ln 2 by 2^-24. */
KERNEL uint64_t acceptance(int32_t z, uint64_t fraction, uint64_t lambda, uint64_t kappa) {
    const uint32_t z0 = (uint32_t)(z - 1) ^ sign_mask((uint32_t)(z - 1));
    const fx scaled = fx_mul_fraction(fx_sub(fx_of(z, 0), fx_of(0, fraction)), lambda);
    const fx x = fx_sub(fx_half(fx_mul(scaled, scaled)),
                        fx_mul_fraction(fx_of((int32_t)(z0 * z0), 0), K0_FRACTION));
    TERCEL_ASSERT(fx_floor(x) >= 0 && fx_floor(x) < 64);
    const uint32_t k =
        high_limb_of_product((uint32_t)(fx_upper_bits(x) >> 7), INVERSE_LN2_31) >> 24;
    const uint64_t p = 2 * approx_exp(fx_fraction(x) - k * LN2_FRACTION, kappa) - 1;
    const uint32_t kept = sign_mask((uint32_t)(k - 64));
    return shift_right_secret(p, k & 63) & ((uint64_t)kept << 32 | kept);
}

#endif
