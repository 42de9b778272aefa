/* The NTT's butterfly with Barrett multiplication. With w' = round(w 2^15 / q),
 * a w - q round(a w' / 2^15) is within q (1/2 + |a| / 2^16). */
#ifndef TERCEL_ARCH_VECTOR_BARRETT_IMPL_H
#define TERCEL_ARCH_VECTOR_BARRETT_IMPL_H

#include "arch/barrett_schedule.h"
#include "arch/contract.h"

/* A back end that includes this file supplies round(a b / 2^15), and a - q k. */
FORCE_INLINE vs vs_mul_rounded(vs a, vs b);
FORCE_INLINE vs vs_less_multiple_of_q(vs a, vs k);

/* Within 0.78 q. */
FORCE_INLINE vs reduce_roughly(vs a) {
    return vs_less_multiple_of_q(a, vs_mul_rounded(a, vs_splat(BARRETT_QUOTIENT_OF_ONE)));
}

FORCE_INLINE vs barrett_product(vs a, vs w, vs w_quotient) {
    return vs_less_multiple_of_q(vs_mul_low(a, w), vs_mul_rounded(a, w_quotient));
}

FORCE_INLINE void ntt_butterfly(vs *x, vs *y, vs w, vs w_quotient,
                                MAYBE_UNUSED unsigned stage_of_run, size_t blocks, bool inverse) {
    _Static_assert(NTT_INVERSE_REDUCTIONS == 0x3FF, "every sum is reduced");
    if (inverse) {
        const vs sum = vs_add(*x, *y);
        *y = barrett_product(vs_sub(*x, *y), w, w_quotient);
        *x = reduce_roughly(sum);
    } else {
        const vs kept = NTT_FORWARD_REDUCTIONS & blocks ? reduce_roughly(*x) : *x;
        const vs product = barrett_product(*y, w, w_quotient);
        *x = vs_add(kept, product);
        *y = vs_sub(kept, product);
    }
}

#endif
