/* Complex numbers, splitfft, mergefft and the FFT, all in place.
 *
 * A polynomial's slots lie at a stride. Splitting leaves its even half on the even slots and its
 * odd half on the odd ones, at twice the stride. So a polynomial that is split all the way down has
 * coefficients j and j + n/2 in slot j. */
#ifndef TERCEL_ENGINE_FIXED_FFT_IMPL_H
#define TERCEL_ENGINE_FIXED_FFT_IMPL_H

#include "base/progress.h"
#include "engine/fixed/lanes_impl.h"

/* The largest real or imaginary part of any slot. */
#define SLOT_BITS 29

/* (x, y) becomes (x + y, x - y), or half of that. */
FORCE_INLINE void add_and_subtract(fx_cell *x, fx_cell *y, bool halve) {
    const fx a = fx_load(x), b = fx_load(y), sum = fx_add(a, b), difference = fx_sub(a, b);
    TERCEL_ASSERT(fx_within(a, SLOT_BITS) && fx_within(b, SLOT_BITS));
    fx_store(x, halve ? fx_half(sum) : sum);
    fx_store(y, halve ? fx_half(difference) : difference);
}

/* Multiplies x + i y by cos + i sin. Each of the four products is rounded. */
FORCE_INLINE void rotate(fx_cell *x, fx_cell *y, uint64_t cosine, uint64_t sine,
                         bool quarter_more) {
    const fx re = fx_load(x), im = fx_load(y);
    const fx new_re = fx_sub(fx_mul_fraction(re, cosine), fx_mul_fraction(im, sine));
    const fx new_im = fx_add(fx_mul_fraction(re, sine), fx_mul_fraction(im, cosine));
    if (quarter_more) {
        fx_store(x, fx_sub(fx_of(0, 0), new_im));
        fx_store(y, new_re);
    } else {
        fx_store(x, new_re);
        fx_store(y, new_im);
    }
}

/* Multiplies by twiddle j of `half`. With the two parts exchanged, that is by its conjugate. */
#ifdef OWN_slot_arithmetic
FORCE_INLINE void twist(fx_cell *re, fx_cell *im, size_t half, size_t j) {
    rotate_limbs(re, im, tercel_fixed_twiddles + (half + j) / 2 * 2, j % 2 != 0);
}
#else
FIXED_STEP void twist(fx_cell *re, fx_cell *im, size_t half, size_t j) {
    const uint64_t *w = tercel_fixed_twiddles + (half + j) / 2 * 2;
    rotate(re, im, w[0], w[1], j % 2 != 0);
}
#endif

FIXED_STEP void split_slots(fx_slot *even, fx_slot *odd, size_t half, size_t j) {
    add_and_subtract(&even->re, &odd->re, true);
    add_and_subtract(&even->im, &odd->im, true);
    twist(&odd->im, &odd->re, half, j);
}

/* The rest of a merge, once the odd half is twisted. */
#ifdef OWN_slot_arithmetic
FORCE_INLINE void join_slots(fx_slot *even, fx_slot *odd) { join_limbs(even, odd); }
#else
FIXED_STEP void join_slots(fx_slot *even, fx_slot *odd) {
    add_and_subtract(&even->re, &odd->re, false);
    add_and_subtract(&even->im, &odd->im, false);
}
#endif

/* Of a stage with `half` twiddles, the butterflies that take `count` of them from `first` on. */
OUT_OF_LINE void fft_stage(fx_slot *even, size_t stride, size_t half, size_t first, size_t count) {
    for (size_t j = first; j < first + count; j++, even += stride) {
        for (const fx_slot *end = even + stride; even < end; even++) {
            twist(&even[stride].re, &even[stride].im, half, j);
            join_slots(even, even + stride);
        }
    }
}

/* The FFT of n integers, given as the pairs j and j + n/2. They may end where `out` ends. */
OUT_OF_LINE void fixed_fft(fx_slot *out, const void *pairs, size_t n) {
    REPORT_PROGRESS();
    for (size_t j = 0; j < n / 2; j++) {
        int32_t pair[2];
        COPY_FIXED(pair, (const uint8_t *)pairs + j * sizeof pair, sizeof pair);
        fx_store(&out[j].re, fx_of(pair[0], 0));
        fx_store(&out[j].im, fx_of(pair[1], 0));
    }
    for (size_t half = 1, stride = n / 4; stride > 0; half *= 2, stride /= 2) {
        if (!DONE_IN_LANES(n / 2, fft_stage_in_lanes(out, stride, half))) {
            fft_stage(out, stride, half, 0, half);
        }
    }
}

#endif
