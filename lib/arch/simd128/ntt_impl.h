/* The Barrett NTT, since simd128 has a rounding product and no high one. A module is downloaded, so
 * its twiddles come from a quarter of the usual tables. */
#ifndef TERCEL_ARCH_SIMD128_NTT_IMPL_H
#define TERCEL_ARCH_SIMD128_NTT_IMPL_H

#include "arch/vector/barrett_impl.h"

FORCE_INLINE vs vs_mul_rounded(vs a, vs b) {
    return (vs)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b);
}

FORCE_INLINE vs vs_less_multiple_of_q(vs a, vs k) { return vs_sub(a, vs_mul_low(k, vs_splat(Q))); }

/* w' is within 1/2 of w 2^15 / q, so w = round(w' q / 2^15). In a stage of B blocks, the inverse of
 * twiddle t is minus twiddle 3 B - 1 - t. */
FORCE_INLINE void ntt_load_twiddles(vs *w, vs *w_quotient, size_t t, size_t count, bool inverse) {
    const size_t blocks = (size_t)1 << (31 - __builtin_clz((uint32_t)t));
    const int16_t *first = tercel_barrett_quotients + (inverse ? 3 * blocks - t - count : t);
    const vs loaded = count == 1 ? vs_splat(*first) : vs_load_repeat(first, count);
    const vs reversed = SHUFFLE(vs, loaded, loaded, EACH_VS_LANE(LANE_XOR, 7));
    *w_quotient = inverse ? -reversed : loaded;
    *w = vs_mul_rounded(*w_quotient, vs_splat(Q));
}

#endif
