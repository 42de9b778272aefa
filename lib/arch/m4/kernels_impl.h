/* The kernels that are loops around keccak.S, ntt.S and ntru.S. */
#ifndef TERCEL_ARCH_M4_KERNELS_IMPL_H
#define TERCEL_ARCH_M4_KERNELS_IMPL_H

#include "arch/contract.h"
#include "arch/m4/asm.h"

KERNEL void keccak(uint64_t state[25]) { tercel_m4_keccak(state); }

/* The last eight stages go in pairs, and those before them one by one. */
enum { PAIRED_STRIDE_MAX = 128, PAIRED_STRIDE_MIN = 8 };

KERNEL void ntt(int16_t *a, unsigned logn) {
    size_t blocks = 1;
    for (size_t stride = (size_t)1 << logn; stride > 2 * PAIRED_STRIDE_MAX; stride /= 2) {
        tercel_m4_ntt_one_stage(a, stride, blocks);
        blocks *= 2;
    }
    /* A single stage takes any values, and a pair does not. */
    for (size_t i = 0; blocks == 1 && i < (size_t)1 << logn; i += VS_LANES) {
        vs_store(a + i, vs_reduce(vs_load(a + i)));
    }
    for (size_t stride = PAIRED_STRIDE_MAX; stride >= PAIRED_STRIDE_MIN; stride /= 4) {
        tercel_m4_ntt_two_stages(a, stride, blocks);
        blocks *= 4;
    }
    tercel_m4_ntt_last_stages(a, blocks);
}

KERNEL void inverse_ntt(int16_t *a, unsigned logn) {
    size_t blocks = (size_t)1 << (logn - 2);
    tercel_m4_inverse_ntt_last_stages(a, blocks);
    for (size_t stride = PAIRED_STRIDE_MIN; stride <= PAIRED_STRIDE_MAX; stride *= 4) {
        blocks /= 4;
        tercel_m4_inverse_ntt_two_stages(a, stride, blocks);
    }
    for (size_t stride = 4 * PAIRED_STRIDE_MAX; blocks > 1; stride *= 2) {
        blocks /= 2;
        tercel_m4_inverse_ntt_one_stage(a, stride, blocks);
    }
}

KERNEL void ntru_count_above(uint64_t *values, size_t count, const uint64_t *thresholds,
                             size_t len) {
    for (size_t i = 0; i < count; i += 4) {
        tercel_m4_count_above(values + i, thresholds, len);
    }
}

FORCE_INLINE void ntru_convolve_block(vq products[4], const int32_t *scalars, const int32_t *b,
                                      size_t terms, size_t stride) {
    (stride == 1 ? tercel_m4_convolve : tercel_m4_convolve_spread)(products, scalars, b, terms);
}

#endif
