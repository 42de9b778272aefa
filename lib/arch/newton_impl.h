/* Reciprocals and roots by Newton's method, for secrets that must not meet a hardware divider.
 * Nothing here is fused, so the results are the same on every back end. */
#ifndef TERCEL_ARCH_NEWTON_IMPL_H
#define TERCEL_ARCH_NEWTON_IMPL_H

#include "arch/complex_impl.h"

#define HALF_BITS 0x3FE0000000000000U

/* Within 5.1% of 1 / a, and within 3.5% of 1 / sqrt(a). */
FORCE_INLINE vf reciprocal_guess(vf a) { return vf_from_bits(0x7FDE623822FC16E6U - vf_bits(a)); }
FORCE_INLINE vf inverse_root_guess(vf a) {
    return vf_from_bits(0x5FE6EB50C7B537A9U - (vf_bits(a) >> 1));
}

/* The leading 26 bits, whose products are exact. */
FORCE_INLINE vf upper_half(vf a) { return vf_from_bits(vf_bits(a) & (UINT64_MAX << 27)); }

/* 1 / a, for a > 0, within (1 + 2^-20) 2^-53 of it, relatively. Three steps give 34 bits, and the
 * last works from an exact residual. */
FORCE_INLINE vf vf_reciprocal(vf a) {
    const vf one = vf_splat(ONE_BITS), upper = upper_half(a);
    vf y = reciprocal_guess(a), k = vf_sub(one, vf_mul(a, y));
    UNROLL
    for (unsigned step = 0; step < 3; step++) {
        y = vf_add(y, vf_mul(y, k));
        k = vf_mul(k, k);
    }
    y = upper_half(y);
    k = vf_sub(vf_sub(one, vf_mul(upper, y)), vf_mul(vf_sub(a, upper), y));
    return vf_add(y, vf_mul(y, vf_add(k, vf_mul(k, k))));
}

/* 1 / sqrt(a), for a > 0, within about 2^-52 of it. */
FORCE_INLINE vf vf_inverse_root(vf a) {
    const vf half = vf_splat(HALF_BITS), halved = vf_scale(a, -1);
    vf y = inverse_root_guess(a);
    UNROLL
    for (unsigned step = 0; step < 4; step++) {
        y = vf_add(y, vf_mul(y, vf_sub(half, vf_mul(vf_mul(halved, y), y))));
    }
    return y;
}

#endif
