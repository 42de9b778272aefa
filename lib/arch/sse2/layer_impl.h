/* The SSE2 layer. */
#ifndef TERCEL_ARCH_SSE2_LAYER_IMPL_H
#define TERCEL_ARCH_SSE2_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) { return _mm_sqrt_pd(a); }
FORCE_INLINE uint32_t vf_less(vf a, vf b) { return (uint32_t)_mm_movemask_pd(_mm_cmplt_pd(a, b)); }

FORCE_INLINE vf vf_load_i32(const int32_t *in) {
    return _mm_cvtepi32_pd(_mm_loadl_epi64((const void *)in));
}

FORCE_INLINE vq vq_load_i32(const int32_t *in) {
    __m128i pair = _mm_loadl_epi64((const void *)in);
    return (vq)_mm_unpacklo_epi32(pair, _mm_srai_epi32(pair, 31));
}

FORCE_INLINE void vq_store_i32(int32_t *out, vq a) {
    _mm_storel_epi64((void *)out, _mm_shuffle_epi32((__m128i)a, 0x08));
}

/* The product is unsigned only. With the factor's sign, x ^ bias is bias + x or bias - x. */
FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    __m128i pair = _mm_loadl_epi64((const void *)in), factors = _mm_set1_epi32(factor);
    vw sign = (vw)_mm_srai_epi32(factors, 31), bias = sign ^ 0x80000000U;
    __m128i size = (__m128i)(((vw)factors ^ sign) - sign);
    __m128i biased = (__m128i)((vw)_mm_unpacklo_epi32(pair, pair) ^ bias);
    return sum + (vq)_mm_mul_epu32(biased, size) - (vq)_mm_mul_epu32((__m128i)bias, size);
}

FORCE_INLINE vw vw_rotl(vw a, unsigned count) {
    if (count == 16) {
        return (vw)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)a, 0xB1), 0xB1);
    }
    return a << count | a >> (32 - count);
}

FORCE_INLINE vs vs_mul_high(vs a, vs b) { return (vs)_mm_mulhi_epi16((__m128i)a, (__m128i)b); }

FORCE_INLINE vw vs_dot(vs a, vs b) { return (vw)_mm_madd_epi16((__m128i)a, (__m128i)b); }

FORCE_INLINE void vs_zip(vs *a, vs *b) {
    vs low = (vs)_mm_unpacklo_epi16((__m128i)*a, (__m128i)*b);
    *b = (vs)_mm_unpackhi_epi16((__m128i)*a, (__m128i)*b);
    *a = low;
}

/* Three zips of sixteen values are the inverse of one. */
FORCE_INLINE void vs_unzip(vs *a, vs *b) {
    vs_zip(a, b);
    vs_zip(a, b);
    vs_zip(a, b);
}

#endif
