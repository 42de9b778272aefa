/* The signed NTT and its inverse, in the specification's order, in passes like those of fft.h.
 *
 * Reduction is lazy, and each run of stages starts the count again. In units of q, a product with a
 * twiddle is within 0.5 + 0.094 |a|.
 *   Forward: x is reduced on stages 0 and 3 of a run. Bounds go 1.25, 1.87, 2.55.
 *   Inverse: sums are reduced except on stage 2 of a run. From 1.33, bounds go 0.75, 0.65, 1.29. */
#ifndef TERCEL_RING_NTT_IMPL_H
#define TERCEL_RING_NTT_IMPL_H

#include "ring/modular_impl.h"
#include "ring/ntt_twiddles.h"

/* WebAssembly that is built for size is a download, of which the unrolled passes are 1 kB. */
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__)
#define NTT_UNROLL
#else
#define NTT_UNROLL UNROLL
#endif

#define NTT_MERGED_STAGES (SMALL_CODE ? 1 : 3)
#if defined(OWN_ntt_butterfly) && !defined(OWN_ntt_load_twiddles)
#define NTT_FOR_EACH_DEGREE 1
#else
#define NTT_FOR_EACH_DEGREE 0
#endif

#ifdef OWN_ntt_butterfly
#define NTT_TWIDDLES tercel_barrett_twiddles
#define INVERSE_NTT_TWIDDLES tercel_inverse_barrett_twiddles
#else
#define NTT_TWIDDLES tercel_ntt_twiddles
#define INVERSE_NTT_TWIDDLES tercel_inverse_ntt_twiddles
#endif

typedef struct {
    vs power, twisted;
} ntt_twiddle;

/* Lane i is for block t + i mod count. */
FORCE_INLINE ntt_twiddle ntt_twiddles(size_t t, size_t count, bool inverse) {
#ifdef OWN_ntt_load_twiddles
    ntt_twiddle w;
    ntt_load_twiddles(&w.power, &w.twisted, t, count, inverse);
    return w;
#else
    const int16_t *table = (inverse ? INVERSE_NTT_TWIDDLES : NTT_TWIDDLES) + t;
    if (count == 1) {
        return (ntt_twiddle){vs_splat(table[0]), vs_splat(table[1024])};
    }
    return (ntt_twiddle){vs_load_repeat(table, count), vs_load_repeat(table + 1024, count)};
#endif
}

#ifndef OWN_ntt_butterfly
FORCE_INLINE void ntt_butterfly(vs *x, vs *y, vs w, vs w_twisted, unsigned stage_of_run,
                                MAYBE_UNUSED size_t blocks, bool inverse) {
    if (inverse) {
        vs sum = vs_add(*x, *y);
        *y = vs_montgomery_by(vs_sub(*x, *y), w, w_twisted);
        *x = stage_of_run == 2 ? sum : vs_reduce(sum);
    } else {
        vs kept = stage_of_run % 3 == 0 ? vs_reduce(*x) : *x;
        vs product = vs_montgomery_by(*y, w, w_twisted);
        *x = vs_add(kept, product);
        *y = vs_sub(kept, product);
    }
}
#endif

#if VS_LANES == 1
#define ntt_within_vectors(v, stages, blocks, t, inverse) ((void)0)
#else
FORCE_INLINE void ntt_within_vectors(ntt_value v[], unsigned stages, size_t blocks, size_t t,
                                     bool inverse) {
    NTT_UNROLL
    for (unsigned step = 0; step < VS_LOG_LANES + 1; step++) {
        unsigned depth = inverse ? VS_LOG_LANES - step : step + 1;
        NTT_UNROLL
        for (size_t i = 0; i < (size_t)1 << stages; i += 2) {
            if (inverse) {
                vs_unzip(&v[i], &v[i + 1]);
            } else {
                vs_zip(&v[i], &v[i + 1]);
            }
            if (step != VS_LOG_LANES) {
                size_t first = ((t << stages) + i) << (depth - 1);
                ntt_twiddle w = ntt_twiddles(first, (size_t)1 << depth, inverse);
                ntt_butterfly(&v[i], &v[i + 1], w.power, w.twisted, step,
                              blocks << (stages + depth - 1), inverse);
            }
        }
    }
}
#endif

FORCE_INLINE void ntt_pass(int16_t *a, size_t n, size_t blocks, unsigned stages, bool innermost,
                           bool inverse) {
    const size_t group = (size_t)1 << stages;
    const size_t stride = innermost ? VS_LANES : n / blocks >> stages;
    /*@ eva: loop unroll 128; */
    for (size_t t = blocks; t < 2 * blocks; t++, a += stride << stages) {
        ntt_twiddle w[1 << NTT_MERGED_STAGES];
        ntt_value v[1 << NTT_MERGED_STAGES];
        NTT_UNROLL
        /*@ eva: loop unroll 3; */
        for (unsigned stage = 0; stage < stages; stage++) {
            NTT_UNROLL
            /*@ eva: loop unroll 4; */
            for (size_t b = 0; b < (size_t)1 << stage; b++) {
                w[((size_t)1 << stage) + b] = ntt_twiddles((t << stage) + b, 1, inverse);
            }
        }
        for (size_t j = 0; j < stride; j += VS_LANES) {
            NTT_UNROLL
            /*@ eva: loop unroll 8; */
            for (size_t i = 0; i < group; i++) {
                v[i] = vs_load(a + j + i * stride);
            }
            if (innermost && inverse) {
                ntt_within_vectors(v, stages, blocks, t, true);
            }
            NTT_UNROLL
            /*@ eva: loop unroll 3; */
            for (unsigned step = 0; step < stages; step++) {
                size_t half = inverse ? (size_t)1 << step : group >> (step + 1);
                NTT_UNROLL
                /*@ eva: loop unroll 8; */
                for (size_t i = 0; i < group; i++) {
                    if ((i & half) == 0) {
                        const ntt_twiddle root = w[(group + i) / (2 * half)];
                        ntt_butterfly(&v[i], &v[i + half], root.power, root.twisted, step,
                                      blocks * (group / (2 * half)), inverse);
                    }
                }
            }
            if (innermost && !inverse) {
                ntt_within_vectors(v, stages, blocks, t, false);
            }
            NTT_UNROLL
            for (size_t i = 0; i < group; i++) {
                vs_store(a + j + i * stride, (vs)v[i]);
            }
        }
    }
}

/* The first pass takes the one or two stages that do not fill a merged pass. */
FORCE_INLINE void ntt_passes(int16_t *a, unsigned logn, bool inverse) {
    const size_t n = (size_t)1 << logn;
    const unsigned stages = logn - VS_LOG_LANES;
    const unsigned passes = (stages + NTT_MERGED_STAGES - 1) / NTT_MERGED_STAGES;
#if NTT_FOR_EACH_DEGREE
    NTT_UNROLL
#endif
    /*@ eva: loop unroll 4; */
    for (unsigned step = 0; step < passes; step++) {
        unsigned passes_after = inverse ? step : passes - 1 - step;
        unsigned stages_through = stages - passes_after * NTT_MERGED_STAGES;
        size_t blocks = ((size_t)1 << stages_through) >> NTT_MERGED_STAGES;
        if (!SMALL_CODE && stages_through == 1) {
            ntt_pass(a, n, 1, 1, false, inverse);
        } else if (!SMALL_CODE && stages_through == 2) {
            ntt_pass(a, n, 1, 2, false, inverse);
        } else if (VS_LANES > 1 && passes_after == 0) {
            ntt_pass(a, n, blocks, NTT_MERGED_STAGES, true, inverse);
        } else {
            ntt_pass(a, n, blocks, NTT_MERGED_STAGES, false, inverse);
        }
    }
}

#if NTT_FOR_EACH_DEGREE
#define NTT_PASSES(a, logn, inverse) \
    ((logn) == 9    ? ntt_passes(a, 9, inverse) \
     : (logn) == 10 ? ntt_passes(a, 10, inverse) \
                    : ntt_passes(a, 8, inverse))
#else
#define NTT_PASSES ntt_passes
#endif

#ifdef USES_FUSED_KERNELS
#include "ring/ntt_blocks_impl.h"
#elif !defined(OWN_ntt)
/*@ requires IS_POLYNOMIAL(a, logn);
    assigns a[0 .. (1 << logn) - 1] \from \nothing; */
KERNEL void ntt(int16_t *a, unsigned logn) { NTT_PASSES(a, logn, false); }
/*@ requires IS_POLYNOMIAL(a, logn);
    assigns a[0 .. (1 << logn) - 1] \from \nothing; */
KERNEL void inverse_ntt(int16_t *a, unsigned logn) { NTT_PASSES(a, logn, true); }
#endif

#endif
