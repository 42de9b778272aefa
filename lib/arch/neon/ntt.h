/* The NTT's butterfly with Barrett multiplication: three instructions for Montgomery's four.
 * With w' = round(w 2^15 / q), a w - q round(a w' / 2^15) is within q (1/2 + |a| / 2^16). */
#ifndef TERCEL_ARCH_NEON_NTT_H
#define TERCEL_ARCH_NEON_NTT_H

#include "arch/contract.h"
#include "arch/barrett_schedule.h"

/* Within 0.78 q. */
ALWAYS_INLINE vs reduce_roughly(vs a) {
    return vs_less_multiple_of_q(a, vqrdmulhq_n_s16(a, BARRETT_QUOTIENT_OF_ONE));
}

ALWAYS_INLINE vs barrett_product(vs a, vs w, vs w_quotient) {
    return vs_less_multiple_of_q(vs_mul_low(a, w), vqrdmulhq_s16(a, w_quotient));
}

ALWAYS_INLINE void ntt_butterfly(vs *x, vs *y, vs w, vs w_quotient,
                                 MAYBE_UNUSED unsigned layer_of_run, size_t blocks, bool inverse) {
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
