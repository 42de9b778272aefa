/* Split and merge: one layer of the inverse FFT, and one of the FFT. */
#ifndef TERCEL_MATH_KERNEL_SPLIT_H
#define TERCEL_MATH_KERNEL_SPLIT_H

#include "math/kernel/complex.h"

/* Slots 2j and 2j + 1 of an array, or slot j of its even and of its odd half. */
typedef struct {
    vc even, odd;
} vc_pair;

ALWAYS_INLINE vc_pair get_neighbours(slots in, size_t j, bool wide) {
    vc_pair v = {vc_get(in, 2 * j, wide), vc_get(in, 2 * j + step_of(wide), wide)};
    if (wide) {
        vc_unzip(&v.even, &v.odd);
    }
    return v;
}

/* The twiddles for slots j and up of the halves of a node with 2 `half` slots. */
ALWAYS_INLINE vc split_twiddles(size_t half, size_t j, bool wide) {
    return twiddles(half + j, step_of(wide));
}

/* The reference halves the product; halving the twiddle is as exact, and off the critical path. */
ALWAYS_INLINE vc_pair split_step(vc_pair v, vc w) {
    vc_add_sub(&v.even, &v.odd, v.even, v.odd);
    return (vc_pair){vc_scale(v.even, -1), vc_mul_conj(v.odd, vc_scale(w, -1))};
}

ALWAYS_INLINE vc_pair merge_step(vc_pair halves, vc w) {
    vc_pair v;
    vc_add_sub(&v.even, &v.odd, halves.even, vc_mul(halves.odd, w));
    return v;
}

#endif
