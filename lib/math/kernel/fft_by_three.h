/* The FFT's passes for CPUs with 32 float registers, which hold the eight complex vectors of three
 * layers. A back end includes this before math/kernels.h.
 *
 * The last pass works "by columns": each lane takes a block of eight slots to itself, so that no
 * layer needs a shuffle. That suits layers with a structured load, vf_load_columns. */
#ifndef TERCEL_MATH_KERNEL_FFT_BY_THREE_H
#define TERCEL_MATH_KERNEL_FFT_BY_THREE_H

#ifndef TERCEL_VERIFY_ONLY

#define FFT_MERGED_LAYERS 3
#define fft fft
#define inverse_fft inverse_fft

#include "math/kernel/one_lane.h"

#include "math/kernel/fft.h"

#ifdef vf_load_columns
/* The last three layers. Blocks 2t and 2t + 1 have twiddles w and i w. */
ALWAYS_INLINE void fft_last_pass(slots a, size_t count, bool inverse) {
    for (size_t t = count / 8, at = 0; at < count; t += VF_LANES, at += (size_t)8 * VF_LANES) {
        vc w[8], v[8];
        vf parts[8], re[8], im[8];
        w[1] = twiddles(t, VF_LANES);
        vf_load_columns(parts + 2, tercel_fft_twiddles + 2 * t, 2);
        vf_load_columns(parts + 4, tercel_fft_twiddles + 4 * t, 4);
        vf_load_columns(re, a.re + at, 8);
        vf_load_columns(im, a.im + at, 8);
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            v[i] = (vc){re[i], im[i]};
            if (i >= 2) {
                w[i] = (vc){i % 2 == 0 ? parts[i] : vf_neg(parts[i]), parts[i ^ 1]};
            }
        }
        fft_across_vectors(v, w, 3, inverse);
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            re[i] = v[i].re;
            im[i] = v[i].im;
        }
        vf_store_columns(a.re + at, re, 8);
        vf_store_columns(a.im + at, im, 8);
    }
}
#define LAST_PASS_LAYERS 3
#else
#define LAST_PASS_LAYERS (3 + VF_LOG_LANES)
ALWAYS_INLINE void fft_last_pass(slots a, size_t count, bool inverse) {
    fft_pass(a, count, count >> LAST_PASS_LAYERS, 3, true, inverse, true);
}
#endif

/* The pass with `blocks` blocks, when that many layers come before the last pass. */
ALWAYS_INLINE void fft_outer_pass(slots a, size_t count, size_t blocks, bool inverse) {
    const size_t left = count / blocks >> LAST_PASS_LAYERS; /* 2^layers */
    if (left == 2 || left == 16 || left == 128) {
        fft_pass(a, count, blocks, 1, false, inverse, true);
    } else if (left == 4 || left == 32) {
        fft_pass(a, count, blocks, 2, false, inverse, true);
    } else {
        fft_pass(a, count, blocks, 3, false, inverse, true);
    }
}

ALWAYS_INLINE void fft_by_three(f64 *memory, unsigned logn, bool inverse) {
    const size_t count = (size_t)1 << (logn - 1);
    const slots a = slots_at(memory, count);
    if (logn - 1 < VF_LOG_LANES + 3) {
        for (unsigned step = 0; step < logn - 1; step++) {
            const size_t blocks = inverse ? count >> (step + 1) : (size_t)1 << step;
            AT_BEST_WIDTH(count / blocks, fft_pass, a, count, blocks, 1, false, inverse);
        }
        return;
    }
    const unsigned outer = logn - 1 - LAST_PASS_LAYERS, passes = (outer + 2) / 3;
    if (inverse) {
        fft_last_pass(a, count, true);
    }
    for (unsigned step = 0; step < passes; step++) {
        const unsigned pass = inverse ? passes - 1 - step : step;
        const size_t blocks = pass == 0 ? 1 : (size_t)1 << (outer - 3 * (passes - pass));
        fft_outer_pass(a, count, blocks, inverse);
    }
    if (!inverse) {
        fft_last_pass(a, count, false);
    }
}

static void fft(f64 *a, unsigned logn) { fft_by_three(a, logn, false); }

static void inverse_fft(f64 *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    fft_by_three(a, logn, true);
    AT_BEST_WIDTH(n, scale_floats, a, n, 1 - (int)logn);
}

#endif

#endif
