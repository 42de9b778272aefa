/* FFT and invFFT, with slots in the specification's order.
 *
 * A pass holds 2^stages vectors in registers and runs that many stages on them. The pass with
 * adjacent vectors also runs the stages inside a vector: zipping two vectors halves the distance
 * between the slots of a butterfly and keeps them lane against lane. */
#ifndef TERCEL_ENGINE_BINARY64_FFT_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFT_IMPL_H

#include "engine/binary64/twiddles_impl.h"

#if defined(USES_FFT_THREE_STAGES) || defined(USES_FFT_BY_THREE)
#define FFT_MERGED_STAGES 3
#elif defined(USES_SMALL_STACK)
#define FFT_MERGED_STAGES 1
#else
#define FFT_MERGED_STAGES 2
#endif

FORCE_INLINE void fft_butterfly(vc *x, vc *y, vc w, bool inverse) {
    if (inverse) {
        vc_add_sub(x, y, *x, *y);
        *y = vc_mul_conj(*y, w);
    } else {
        vc_add_sub(x, y, *x, vc_mul(*y, w));
    }
}

/* The stages among 2^stages vectors. Block b of a stage with B blocks has the twiddle w[B + b]. */
FORCE_INLINE void fft_across_vectors(vc v[], const vc w[], unsigned stages, bool inverse) {
    const size_t group = (size_t)1 << stages;
    UNROLL
    for (unsigned step = 0; step < stages; step++) {
        const size_t half = inverse ? (size_t)1 << step : group >> (step + 1);
        UNROLL
        for (size_t i = 0; i < group; i++) {
            if ((i & half) == 0) {
                fft_butterfly(&v[i], &v[i + half], w[(group + i) / (2 * half)], inverse);
            }
        }
    }
}

/* The stages inside each of 2^(stages - 1) pairs of vectors, which make up block t. */
FORCE_INLINE void fft_within_vectors(vc v[], unsigned stages, size_t t, bool inverse) {
    UNROLL
    for (unsigned step = 0; step < VF_LOG_LANES + 1; step++) {
        unsigned depth = inverse ? VF_LOG_LANES - step : step + 1;
        UNROLL
        for (size_t i = 0; i < (size_t)1 << stages; i += 2) {
            if (inverse) {
                vc_unzip(&v[i], &v[i + 1]);
            } else {
                vc_zip(&v[i], &v[i + 1]);
            }
            if (step != VF_LOG_LANES) {
                size_t first = ((t << stages) + i) << (depth - 1);
                fft_butterfly(&v[i], &v[i + 1], twiddles(first, (size_t)1 << depth), inverse);
            }
        }
    }
}

/* `stages` stages, from the one with `blocks` blocks, on `count` slots. */
FORCE_INLINE void fft_pass(slot_array a, size_t count, size_t blocks, unsigned stages,
                           bool innermost, bool inverse, bool wide) {
    const size_t group = (size_t)1 << stages;
    const size_t stride = innermost ? step_of(wide) : count / blocks >> stages;
    for (size_t t = blocks, start = 0; t < 2 * blocks; t++, start += stride << stages) {
        vc w[1 << FFT_MERGED_STAGES], v[1 << FFT_MERGED_STAGES];
        UNROLL
        for (unsigned stage = 0; stage < stages; stage++) {
            UNROLL
            for (size_t b = 0; b < (size_t)1 << stage; b++) {
                w[((size_t)1 << stage) + b] = twiddles((t << stage) + b, 1);
            }
        }
        for (size_t j = start; j < start + stride; j += step_of(wide)) {
            UNROLL
            for (size_t i = 0; i < group; i++) {
                v[i] = vc_get(a, j + i * stride, wide);
            }
            if (innermost && inverse) {
                fft_within_vectors(v, stages, t, true);
            }
            fft_across_vectors(v, w, stages, inverse);
            if (innermost && !inverse) {
                fft_within_vectors(v, stages, t, false);
            }
            UNROLL
            for (size_t i = 0; i < group; i++) {
                vc_put(a, j + i * stride, v[i], wide);
            }
        }
    }
}

/* Merged passes take the last stages, and single stages what is left over at the top. */
FORCE_INLINE void fft_passes(slot_array a, unsigned log_count, bool inverse) {
    const size_t count = (size_t)1 << log_count;
    const bool wide = log_count >= VF_LOG_LANES + FFT_MERGED_STAGES;
    const unsigned stages = wide ? log_count - VF_LOG_LANES : log_count;
    const unsigned singles = wide ? stages % FFT_MERGED_STAGES : stages;
    const unsigned passes = singles + (stages - singles) / FFT_MERGED_STAGES;
    for (unsigned step = 0; step < passes; step++) {
        REPORT_PROGRESS();
        unsigned pass = inverse ? passes - 1 - step : step;
        if (pass >= singles) {
            size_t blocks = (size_t)1 << (singles + (pass - singles) * FFT_MERGED_STAGES);
            if (VF_LANES > 1 && pass == passes - 1) {
                fft_pass(a, count, blocks, FFT_MERGED_STAGES, true, inverse, true);
            } else {
                fft_pass(a, count, blocks, FFT_MERGED_STAGES, false, inverse, true);
            }
        } else if (VF_LANES == 1 || count >> pass >= 2 * VF_LANES) {
            fft_pass(a, count, (size_t)1 << pass, 1, false, inverse, true);
        } else {
            fft_pass(a, count, (size_t)1 << pass, 1, false, inverse, false);
        }
    }
}

FORCE_INLINE void scale_floats(f64 *a, size_t n, int exponent, bool wide) {
    for (size_t i = 0; i < n; i += step_of(wide)) {
        vf_put(a + i, vf_scale(vf_get(a + i, wide), exponent), wide);
    }
}

#ifndef USES_FFT_BY_THREE
/* In place, for any logn from 1 to 10: n reals, or n/2 real parts and then n/2 imaginary. */
OUT_OF_LINE void fft(f64 *memory, unsigned logn) {
    fft_passes(slots_at(memory, (size_t)1 << (logn - 1)), logn - 1, false);
}

OUT_OF_LINE void inverse_fft(f64 *memory, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    fft_passes(slots_at(memory, n / 2), logn - 1, true);
    AT_BEST_WIDTH(n, scale_floats, memory, n, 1 - (int)logn);
}
#endif

#endif
