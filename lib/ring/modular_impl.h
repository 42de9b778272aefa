/* Signed 16-bit arithmetic mod q. An int16_t holds up to 2.66 q. */
#ifndef TERCEL_RING_MODULAR_IMPL_H
#define TERCEL_RING_MODULAR_IMPL_H

#include "arch/contract.h"

#define Q_INVERSE (-12287) /* mod 2^16 */

#ifndef OWN_vs_round_12
FORCE_INLINE vs vs_round_12(vs a) { return vs_shift_right(vs_add(a, vs_splat(1 << 11)), 12); }
#endif

/* Barrett: a - q round(a / q), with 21843 = floor(2^28 / q). */
#ifndef OWN_vs_reduce
FORCE_INLINE vs vs_reduce(vs a) {
    return vs_sub(a, vs_mul_low(vs_round_12(vs_mul_high(a, vs_splat(21843))), vs_splat(Q)));
}
#endif

#ifndef OWN_vs_montgomery_by
FORCE_INLINE vs vs_montgomery_by(vs a, vs b, vs b_twisted) {
    return vs_sub(vs_mul_high(a, b), vs_mul_high(vs_mul_low(a, b_twisted), vs_splat(Q)));
}
#endif

FORCE_INLINE vs vs_twist(vs b) { return vs_mul_low(b, vs_splat(Q_INVERSE)); }
FORCE_INLINE vs vs_montgomery(vs a, vs b) { return vs_montgomery_by(a, b, vs_twist(b)); }

#endif
