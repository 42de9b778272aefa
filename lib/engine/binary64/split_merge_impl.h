/* splitfft and mergefft: one layer of the inverse FFT, and one of the FFT. */
#ifndef TERCEL_ENGINE_BINARY64_SPLIT_MERGE_IMPL_H
#define TERCEL_ENGINE_BINARY64_SPLIT_MERGE_IMPL_H

#include "engine/binary64/twiddles_impl.h"

/* Slots 2j and 2j + 1 of an array, or slot j of its even and of its odd half. */
typedef struct {
    vc even, odd;
} vc_pair;

FORCE_INLINE vc_pair get_neighbours(slot_array in, size_t j, bool wide) {
#ifdef OWN_vf_load_columns
    if (wide) {
        vf re[2], im[2];
        vf_load_columns(re, in.re + 2 * j, 2);
        vf_load_columns(im, in.im + 2 * j, 2);
        return (vc_pair){{re[0], im[0]}, {re[1], im[1]}};
    }
#endif
    vc_pair v = {vc_get(in, 2 * j, wide), vc_get(in, 2 * j + step_of(wide), wide)};
    if (wide) {
        vc_unzip(&v.even, &v.odd);
    }
    return v;
}

#ifdef OWN_vf_load_columns
FORCE_INLINE void put_neighbours(slot_array out, size_t j, vc_pair v) {
    vf_store_columns(out.re + 2 * j, (const vf[]){v.even.re, v.odd.re}, 2);
    vf_store_columns(out.im + 2 * j, (const vf[]){v.even.im, v.odd.im}, 2);
}
#endif

/* The twiddles for slots j and up of the halves of a node with 2 `half` slots. */
FORCE_INLINE vc split_twiddles(size_t half, size_t j, bool wide) {
    return twiddles(half + j, step_of(wide));
}

/* The reference halves the product; halving the twiddle is as exact, and off the critical path. */
FORCE_INLINE vc_pair split_step(vc_pair v, vc w) {
    vc_add_sub(&v.even, &v.odd, v.even, v.odd);
    return (vc_pair){vc_scale(v.even, -1), vc_mul_conj(v.odd, vc_scale(w, -1))};
}

FORCE_INLINE vc_pair merge_step(vc_pair halves, vc w) {
    vc_pair v;
    vc_add_sub(&v.even, &v.odd, halves.even, vc_mul(halves.odd, w));
    return v;
}

#endif
