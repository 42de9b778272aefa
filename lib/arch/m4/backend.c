/* The m4 back end: Armv7E-M and its successors, with no use of a floating-point unit. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_M4

#include "arch/m4/float.h"
#include "arch/m4/integer.h"
#include "arch/m4/parsing.h"

#ifndef TERCEL_VERIFY_ONLY
#include "arch/m4/sampler.h"
#endif

#define keccak keccak
static void keccak(uint64_t state[25]) { tercel_m4_keccak(state); }

/* The last eight layers go in pairs, and those before them one by one. */
enum { PAIRED_STRIDE_MAX = 128, PAIRED_STRIDE_MIN = 8 };

#define ntt ntt
static void ntt(int16_t *a, unsigned logn) {
    size_t blocks = 1;
    for (size_t stride = (size_t)1 << logn; stride > 2 * PAIRED_STRIDE_MAX; stride /= 2) {
        tercel_m4_ntt_one_layer(a, stride, blocks);
        blocks *= 2;
    }
    /* A single layer takes any values, and a pair does not. */
    for (size_t i = 0; blocks == 1 && i < (size_t)1 << logn; i += VS_LANES) {
        vs_store(a + i, vs_reduce(vs_load(a + i)));
    }
    for (size_t stride = PAIRED_STRIDE_MAX; stride >= PAIRED_STRIDE_MIN; stride /= 4) {
        tercel_m4_ntt_two_layers(a, stride, blocks);
        blocks *= 4;
    }
    tercel_m4_ntt_last_layers(a, blocks);
}

#define inverse_ntt inverse_ntt
static void inverse_ntt(int16_t *a, unsigned logn) {
    size_t blocks = (size_t)1 << (logn - 2);
    tercel_m4_inverse_ntt_last_layers(a, blocks);
    for (size_t stride = PAIRED_STRIDE_MIN; stride <= PAIRED_STRIDE_MAX; stride *= 4) {
        blocks /= 4;
        tercel_m4_inverse_ntt_two_layers(a, stride, blocks);
    }
    for (size_t stride = 4 * PAIRED_STRIDE_MAX; blocks > 1; stride *= 2) {
        blocks /= 2;
        tercel_m4_inverse_ntt_one_layer(a, stride, blocks);
    }
}

#ifndef TERCEL_NO_KEYGEN
#define ntru_count_above ntru_count_above
static void ntru_count_above(uint64_t *values, size_t count, const uint64_t *thresholds,
                             size_t len) {
    for (size_t i = 0; i < count; i += 4) {
        tercel_m4_count_above(values + i, thresholds, len);
    }
}

#define ntru_convolve_block(products, scalars, b, terms, stride) \
    ((stride) == 1 ? tercel_m4_convolve : tercel_m4_convolve_spread)(products, scalars, b, terms)
#endif

/* With every operation a call, merging layers only spills more. */
#define FFT_MERGED_LAYERS 1
#define WALK_STEP NEVER_INLINE MAYBE_UNUSED static

#if defined(TERCEL_ACCELERATOR_BASE) && !defined(TERCEL_NO_SIGN)
#include "driver/kernels.h" /* in hw/ */
#define IDENTITY .name = "m4-accelerated", .rebuilds_elsewhere = true
#else
#define IDENTITY .name = "m4"
#endif

#include "math/kernels.h"

const tercel_backend tercel_backend_m4 = {IDENTITY, TERCEL_KERNELS};

#endif
