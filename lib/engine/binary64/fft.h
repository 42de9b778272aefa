/* FFT and invFFT, with slots in the specification's order.
 *
 * A pass holds 2^layers vectors in registers and runs that many layers on them. The pass with
 * adjacent vectors also runs the layers inside a vector: zipping two vectors halves the distance
 * between the slots of a butterfly and keeps them lane against lane. */
#ifndef TERCEL_ENGINE_BINARY64_FFT_H
#define TERCEL_ENGINE_BINARY64_FFT_H

#include "engine/binary64/shared.h"
#include "engine/binary64/twiddles.h"

#if REPLACED(fft_three_layers) || REPLACED(fft_by_three)
#define FFT_MERGED_LAYERS 3
#elif REPLACED(small_stack)
#define FFT_MERGED_LAYERS 1
#else
#define FFT_MERGED_LAYERS 2
#endif

ALWAYS_INLINE void fft_butterfly(vc *x, vc *y, vc w, bool inverse) {
    if (inverse) {
        vc_add_sub(x, y, *x, *y);
        *y = vc_mul_conj(*y, w);
    } else {
        vc_add_sub(x, y, *x, vc_mul(*y, w));
    }
}

/* The layers among 2^layers vectors. Block b of a layer with B blocks has the twiddle w[B + b]. */
ALWAYS_INLINE void fft_across_vectors(vc v[], const vc w[], unsigned layers, bool inverse) {
    const size_t group = (size_t)1 << layers;
    UNROLL
    for (unsigned step = 0; step < layers; step++) {
        const size_t half = inverse ? (size_t)1 << step : group >> (step + 1);
        UNROLL
        for (size_t i = 0; i < group; i++) {
            if ((i & half) == 0) {
                fft_butterfly(&v[i], &v[i + half], w[(group + i) / (2 * half)], inverse);
            }
        }
    }
}

/* The layers inside each of 2^(layers - 1) pairs of vectors, which make up block t. */
ALWAYS_INLINE void fft_within_vectors(vc v[], unsigned layers, size_t t, bool inverse) {
    UNROLL
    for (unsigned step = 0; step < VF_LOG_LANES + 1; step++) {
        unsigned depth = inverse ? VF_LOG_LANES - step : step + 1;
        UNROLL
        for (size_t i = 0; i < (size_t)1 << layers; i += 2) {
            if (inverse) {
                vc_unzip(&v[i], &v[i + 1]);
            } else {
                vc_zip(&v[i], &v[i + 1]);
            }
            if (step != VF_LOG_LANES) {
                size_t first = ((t << layers) + i) << (depth - 1);
                fft_butterfly(&v[i], &v[i + 1], twiddles(first, (size_t)1 << depth), inverse);
            }
        }
    }
}

/* `layers` layers, from the one with `blocks` blocks, on `count` slots. */
ALWAYS_INLINE void fft_pass(slots a, size_t count, size_t blocks, unsigned layers, bool innermost,
                            bool inverse, bool wide) {
    const size_t group = (size_t)1 << layers;
    const size_t stride = innermost ? step_of(wide) : count / blocks >> layers;
    for (size_t t = blocks, start = 0; t < 2 * blocks; t++, start += stride << layers) {
        vc w[1 << FFT_MERGED_LAYERS], v[1 << FFT_MERGED_LAYERS];
        UNROLL
        for (unsigned layer = 0; layer < layers; layer++) {
            UNROLL
            for (size_t b = 0; b < (size_t)1 << layer; b++) {
                w[((size_t)1 << layer) + b] = twiddles((t << layer) + b, 1);
            }
        }
        for (size_t j = start; j < start + stride; j += step_of(wide)) {
            UNROLL
            for (size_t i = 0; i < group; i++) {
                v[i] = vc_get(a, j + i * stride, wide);
            }
            if (innermost && inverse) {
                fft_within_vectors(v, layers, t, true);
            }
            fft_across_vectors(v, w, layers, inverse);
            if (innermost && !inverse) {
                fft_within_vectors(v, layers, t, false);
            }
            UNROLL
            for (size_t i = 0; i < group; i++) {
                vc_put(a, j + i * stride, v[i], wide);
            }
        }
    }
}

/* Merged passes take the last layers, and single layers what is left over at the top. */
ALWAYS_INLINE void fft_passes(slots a, unsigned log_count, bool inverse) {
    const size_t count = (size_t)1 << log_count;
    const bool wide = log_count >= VF_LOG_LANES + FFT_MERGED_LAYERS;
    const unsigned layers = wide ? log_count - VF_LOG_LANES : log_count;
    const unsigned singles = wide ? layers % FFT_MERGED_LAYERS : layers;
    const unsigned passes = singles + (layers - singles) / FFT_MERGED_LAYERS;
    for (unsigned step = 0; step < passes; step++) {
        REPORT_PROGRESS();
        unsigned pass = inverse ? passes - 1 - step : step;
        if (pass >= singles) {
            size_t blocks = (size_t)1 << (singles + (pass - singles) * FFT_MERGED_LAYERS);
            if (VF_LANES > 1 && pass == passes - 1) {
                fft_pass(a, count, blocks, FFT_MERGED_LAYERS, true, inverse, true);
            } else {
                fft_pass(a, count, blocks, FFT_MERGED_LAYERS, false, inverse, true);
            }
        } else if (VF_LANES == 1 || count >> pass >= 2 * VF_LANES) {
            fft_pass(a, count, (size_t)1 << pass, 1, false, inverse, true);
        } else {
            fft_pass(a, count, (size_t)1 << pass, 1, false, inverse, false);
        }
    }
}

ALWAYS_INLINE void scale_floats(f64 *a, size_t n, int exponent, bool wide) {
    for (size_t i = 0; i < n; i += step_of(wide)) {
        vf_put(a + i, vf_scale(vf_get(a + i, wide), exponent), wide);
    }
}

#if !REPLACED(fft_by_three)
void FFT(f64 *memory, unsigned logn) {
    fft_passes(slots_at(memory, (size_t)1 << (logn - 1)), logn - 1, false);
}

void INVERSE_FFT(f64 *memory, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    fft_passes(slots_at(memory, n / 2), logn - 1, true);
    AT_BEST_WIDTH(n, scale_floats, memory, n, 1 - (int)logn);
}
#endif

#endif
