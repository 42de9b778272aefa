/* The NTT's butterfly on 64-bit registers, where sums need no reduction until they are stored. */
#ifndef TERCEL_ARCH_RV64_NTT_IMPL_H
#define TERCEL_ARCH_RV64_NTT_IMPL_H

#include "arch/contract.h"

/* a w mod q, centred, for |a w| < 2^40. The low word of a w 2^64 / q is that residue over q, as a
 * signed fraction. The bias outweighs the error of 2^64 / q, so its product with q floors right. */
FORCE_INLINE int64_t centred_product(int64_t a, int64_t w) {
    const uint64_t w_over_q = hide64((uint64_t)w * (UINT64_MAX / Q));
    const uint64_t fraction = (uint64_t)a * w_over_q + ((uint64_t)1 << 40);
    __asm__("mulh %0, %1, %2" : "=r"(a) : "r"(fraction), "r"((int64_t)Q));
    return a;
}

/* A run has at most three stages. Forward, it stores values within 2 q; inverse, centred ones. */
FORCE_INLINE void ntt_butterfly(int64_t *x, int64_t *y, vs w, MAYBE_UNUSED vs w_quotient,
                                unsigned stage_of_run, size_t blocks, bool inverse) {
    if (inverse) {
        const int64_t sum = *x + *y;
        const bool ends_run = stage_of_run == 2 || blocks == 1;
        *y = centred_product(*x - *y, w);
        *x = ends_run ? centred_product(sum, 1) : sum;
    } else {
        const int64_t kept = stage_of_run == 0 ? centred_product(*x, 1) : *x;
        const int64_t product = centred_product(*y, w);
        *x = kept + product;
        *y = kept - product;
    }
}

#endif
