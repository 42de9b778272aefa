/* A microcontroller keeps a quarter of the NTT's tables, and derives the rest. */
#ifndef TERCEL_ARCH_SOFTFLOAT_TWIDDLES_IMPL_H
#define TERCEL_ARCH_SOFTFLOAT_TWIDDLES_IMPL_H

#include "arch/contract.h"

/* For t = 2^k + i below 1024, 1 / w[t] = -w[2^(k+1) - 1 - i], since 7^1024 = -1. */
FORCE_INLINE void ntt_load_twiddles(vs *w, vs *w_companion, size_t t, MAYBE_UNUSED size_t count,
                                    bool inverse) {
    enum { INVERSE_OF_Q = -12287 }; /* mod 2^16 */
    size_t below_top = t >> 1 | t >> 2;
    below_top |= below_top >> 2;
    below_top |= below_top >> 4;
    below_top |= below_top >> 8;
    *w = (vs)(inverse ? -tercel_small_twiddles[t ^ below_top] : tercel_small_twiddles[t]);
    *w_companion = (vs)(*w * INVERSE_OF_Q);
}

#endif
