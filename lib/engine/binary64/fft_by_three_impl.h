/* The FFT's passes for CPUs with 32 float registers, which hold the eight complex vectors of three
 * stages. Every stride is a constant.
 *
 * Given a structured load (vf_load_columns), the last pass gives each lane a block of eight slots
 * to itself, so that no stage needs a shuffle. */
#ifndef TERCEL_ENGINE_BINARY64_FFT_BY_THREE_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFT_BY_THREE_IMPL_H

#include "engine/binary64/fft_impl.h"

#ifdef USES_FFT_BY_THREE

#ifndef OWN_vf_splat_operand
FORCE_INLINE vf vf_splat_operand(f64 bits) { return vf_splat(bits); }
#endif

/* Blocks 2t and 2t + 1 have the twiddles w and i w. parts[b] and parts[b + 1] make w, for even b.
 */
FORCE_INLINE void pair_up_twiddles(vc w[], const vf parts[], unsigned stages) {
    UNROLL
    for (size_t b = 2; b < (size_t)1 << stages; b++) {
        w[b] = (vc){b % 2 == 0 ? parts[b] : vf_neg(parts[b]), parts[b ^ 1]};
    }
}

/* The stages of block t and of its descendants, on vectors `stride` slots apart. */
FORCE_INLINE void fft_block(vc v[], size_t t, unsigned stages, bool inverse) {
    vc w[8];
    vf parts[8];
    w[1] = (vc){vf_splat_operand(tercel_fft_twiddles[t] ^ (f64)t << 63),
                vf_splat_operand(tercel_fft_twiddles[t ^ 1])};
    UNROLL
    for (size_t b = 2; b < (size_t)1 << stages; b++) {
        parts[b] = vf_splat_operand(tercel_fft_twiddles[b < 4 ? 2 * t + b - 2 : 4 * t + b - 4]);
    }
    pair_up_twiddles(w, parts, stages);
    fft_across_vectors(v, w, stages, inverse);
}

/* Runs `stages` stages whose last has butterflies `stride` slots wide. */
FORCE_INLINE void fft_strided_pass(slot_array a, size_t count, size_t stride, unsigned stages,
                                   bool inverse) {
    const size_t group = (size_t)1 << stages, blocks = count / stride >> stages;
    for (size_t t = blocks; t < 2 * blocks; t++) {
        for (const f64 *end = a.re + stride; a.re != end; a.re += VF_LANES, a.im += VF_LANES) {
            vc v[8];
            UNROLL
            for (size_t i = 0; i < group; i++) {
                v[i] = vc_get(a, i * stride, true);
            }
            fft_block(v, t, stages, inverse);
            UNROLL
            for (size_t i = 0; i < group; i++) {
                vc_put(a, i * stride, v[i], true);
            }
        }
        a.re += (group - 1) * stride;
        a.im += (group - 1) * stride;
    }
}

/* The inverse scales its input by 2^exponent, which is as exact as scaling its output. */
FORCE_INLINE void scale_eight(vc v[8], int exponent) {
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        v[i] = vc_scale(v[i], exponent);
    }
}

#ifdef OWN_vf_load_columns
#define LAST_PASS_SLOTS ((size_t)8)

FORCE_INLINE void fft_last_step(slot_array a, size_t t, int exponent, bool inverse) {
    vc w[8], v[8];
    vf parts[8], re[8], im[8];
    vf_load_columns(re, a.re, 8);
    vf_load_columns(im, a.im, 8);
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        v[i] = (vc){re[i], im[i]};
    }
    if (inverse) {
        scale_eight(v, exponent);
    }
    w[1] = twiddles(t, VF_LANES);
    vf_load_columns(parts + 2, tercel_fft_twiddles + 2 * t, 2);
    vf_load_columns(parts + 4, tercel_fft_twiddles + 4 * t, 4);
    pair_up_twiddles(w, parts, 3);
    fft_across_vectors(v, w, 3, inverse);
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        re[i] = v[i].re;
        im[i] = v[i].im;
    }
    vf_store_columns(a.re, re, 8);
    vf_store_columns(a.im, im, 8);
}
#else
#define LAST_PASS_SLOTS ((size_t)8 * VF_LANES)

FORCE_INLINE void fft_last_step(slot_array a, size_t t, int exponent, bool inverse) {
    vc v[8];
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        v[i] = vc_get(a, i * VF_LANES, true);
    }
    if (inverse) {
        scale_eight(v, exponent);
        fft_within_vectors(v, 3, t, true);
    }
    fft_block(v, t, 3, inverse);
    if (!inverse) {
        fft_within_vectors(v, 3, t, false);
    }
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        vc_put(a, i * VF_LANES, v[i], true);
    }
}
#endif

FORCE_INLINE void fft_last_pass(slot_array a, size_t count, int exponent, bool inverse) {
    const size_t step = (size_t)8 * VF_LANES, blocks = count / LAST_PASS_SLOTS;
    for (size_t t = blocks; t < 2 * blocks; t += step / LAST_PASS_SLOTS) {
        fft_last_step(a, t, exponent, inverse);
        a.re += step;
        a.im += step;
    }
}

/* As many stages as there are, up to three, that end at this stride. */
FORCE_INLINE void fft_outer_pass(slot_array a, size_t count, size_t stride, bool inverse) {
    if (count == 2 * stride) {
        fft_strided_pass(a, count, stride, 1, inverse);
    } else if (count == 4 * stride) {
        fft_strided_pass(a, count, stride, 2, inverse);
    } else if (count >= 8 * stride && 8 * stride <= 512) {
        fft_strided_pass(a, count, stride, 3, inverse);
    }
}

OUT_OF_LINE void fft(f64 *memory, unsigned logn) {
    const size_t count = (size_t)1 << (logn - 1);
    const slot_array a = slots_at(memory, count);
    if (count >= (size_t)8 * VF_LANES) {
        fft_outer_pass(a, count, 8 * LAST_PASS_SLOTS, false);
        fft_outer_pass(a, count, LAST_PASS_SLOTS, false);
        fft_last_pass(a, count, 0, false);
        return;
    }
    for (size_t blocks = 1; blocks < count; blocks *= 2) {
        AT_BEST_WIDTH(count / blocks, fft_pass, a, count, blocks, 1, false, false);
    }
}

OUT_OF_LINE void inverse_fft(f64 *memory, unsigned logn) {
    const size_t count = (size_t)1 << (logn - 1);
    const slot_array a = slots_at(memory, count);
    if (count >= (size_t)8 * VF_LANES) {
        fft_last_pass(a, count, 1 - (int)logn, true);
        fft_outer_pass(a, count, LAST_PASS_SLOTS, true);
        fft_outer_pass(a, count, 8 * LAST_PASS_SLOTS, true);
        return;
    }
    for (size_t blocks = count / 2; blocks > 0; blocks /= 2) {
        AT_BEST_WIDTH(count / blocks, fft_pass, a, count, blocks, 1, false, true);
    }
    AT_BEST_WIDTH(2 * count, scale_floats, memory, 2 * count, 1 - (int)logn);
}

#endif

#endif
