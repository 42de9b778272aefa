/* Writing of public bytes, with variable shifts. */
#ifndef TERCEL_ARCH_AVX512_ENCODER_IMPL_H
#define TERCEL_ARCH_AVX512_ENCODER_IMPL_H

#include "arch/contract.h"

/* The bits of 16 coefficients, two to a word, and how many each word has. */
FORCE_INLINE void encode_pairs(uint64_t *codes, uint64_t *lens, const int16_t *s2,
                               tercel_bit_order order) {
    const __m512i x = _mm512_cvtepi16_epi32(_mm256_loadu_si256((const void *)s2));
    const vw size = (vw)_mm512_abs_epi32(x), sign = (vw)x >> 31, run = size >> 7, low = size & 127;
    const vq len = (vq)(run + 9), first_len = len & UINT32_MAX, second_len = len >> 32;
    const vq code = (vq)(order == MSB_FIRST ? (sign << 8 | low << 1) << run | 1
                                            : sign | low << 1 | vw_splat(256) << run);
    vq_store(codes, order == MSB_FIRST ? (code & UINT32_MAX) << second_len | code >> 32
                                       : (code & UINT32_MAX) | code >> 32 << first_len);
    vq_store(lens, first_len + second_len);
}

#endif
