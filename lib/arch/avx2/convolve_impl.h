/* Key generation's convolution; the avx512 back end shares it. vpmuldq reads the even 32-bit lanes,
 * so even and odd coefficients are summed apart, and no load is widened. */
#ifndef TERCEL_ARCH_AVX2_CONVOLVE_IMPL_H
#define TERCEL_ARCH_AVX2_CONVOLVE_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vq add_even_products(vq sum, vq a, vw factor) {
#if VECTOR_BYTES == 64
    sum += (vq)_mm512_mul_epi32((__m512i)a, (__m512i)factor);
#else
    sum += (vq)_mm256_mul_epi32((__m256i)a, (__m256i)factor);
#endif
    __asm__("" : "+v"(sum)); /* or the sums are regrouped, and spill */
    return sum;
}

/* At a stride of 1, one term's even coefficients are the next term's odd ones. */
FORCE_INLINE void convolve_by_parity(vq sums[4], const int32_t *scalars, const int32_t *b,
                                     size_t terms, size_t stride, bool is_one) {
    vq previous[2];
    UNROLL
    for (size_t v = 0; v < 2; v++) {
        previous[v] = (vq)vw_load((const uint32_t *)b + v * VW_LANES) >> 32;
    }
    for (size_t done = 0; done < terms; done += 4) {
        __asm__("" : "+r"(b)); /* or GCC carries loads over to later steps, on the stack */
        UNROLL
        for (size_t j = 0; j < 4; j++, b -= stride) {
            const vw factor = vw_splat((uint32_t)scalars[done + j]);
            UNROLL
            for (size_t v = 0; v < 2; v++) {
                const vq even = (vq)vw_load((const uint32_t *)b + v * VW_LANES);
                sums[2 * v] = add_even_products(sums[2 * v], even, factor);
                sums[2 * v + 1] =
                    add_even_products(sums[2 * v + 1], is_one ? previous[v] : even >> 32, factor);
                previous[v] = even;
            }
        }
    }
}

FORCE_INLINE void ntru_convolve_block(vq products[4], const int32_t *scalars, const int32_t *b,
                                      size_t terms, size_t stride) {
    vq sums[4] = {vq_splat(0), vq_splat(0), vq_splat(0), vq_splat(0)};
    if (stride == 1) {
        convolve_by_parity(sums, scalars, b, terms, 1, true);
    } else {
        convolve_by_parity(sums, scalars, b, terms, stride, false);
    }
    UNROLL
    for (size_t v = 0; v < 4; v += 2) {
        vf low = (vf)sums[v], high = (vf)sums[v + 1];
        vf_zip(&low, &high);
        products[v] += (vq)low;
        products[v + 1] += (vq)high;
    }
}

#endif
