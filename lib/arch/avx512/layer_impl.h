/* The AVX-512 layer. It uses F, CD, BW, DQ and VL only, which every AVX-512 CPU since Skylake has.
 */
#ifndef TERCEL_ARCH_AVX512_LAYER_IMPL_H
#define TERCEL_ARCH_AVX512_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) { return _mm512_sqrt_pd(a); }
FORCE_INLINE uint32_t vf_less(vf a, vf b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }

FORCE_INLINE vf vf_floor(vf a) { return _mm512_floor_pd(a); }

FORCE_INLINE vf vf_fma(vf a, vf b, vf c) { return _mm512_fmadd_pd(a, b, c); }

FORCE_INLINE vf vf_fma_alternating(vf a, vf b, vf c, bool negate_odd) {
    return negate_odd ? _mm512_fmsubadd_pd(a, b, c) : _mm512_fmaddsub_pd(a, b, c);
}

FORCE_INLINE vf vf_round(vf a) {
    return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

FORCE_INLINE vf vf_load_i8(const int8_t *in) {
    return _mm512_cvtepi64_pd(_mm512_cvtepi8_epi64(_mm_loadl_epi64((const void *)in)));
}

FORCE_INLINE vf vf_load_i16(const int16_t *in) {
    return _mm512_cvtepi64_pd(_mm512_cvtepi16_epi64(_mm_loadu_si128((const void *)in)));
}

FORCE_INLINE vf vf_load_i32(const int32_t *in) {
    return _mm512_cvtepi32_pd(_mm256_loadu_si256((const void *)in));
}

/* The first `len` bytes (4, 8, 16, 32 or 64), repeated. */
FORCE_INLINE __m512i load_repeated(const void *in, size_t len) {
    return len == 4    ? _mm512_set1_epi32((int)load_le32(in))
           : len == 8  ? _mm512_set1_epi64((long long)load_le64(in))
           : len == 16 ? _mm512_broadcast_i32x4(_mm_loadu_si128(in))
           : len == 32 ? _mm512_broadcast_i64x4(_mm256_loadu_si256(in))
                       : _mm512_loadu_si512(in);
}

FORCE_INLINE vf vf_load_repeat(const f64 *in, size_t count) {
    return (vf)load_repeated(in, count * sizeof *in);
}

FORCE_INLINE vs vs_load_repeat(const int16_t *in, size_t count) {
    return (vs)load_repeated(in, count * sizeof *in);
}

FORCE_INLINE vq vq_load_i32(const int32_t *in) {
    return (vq)_mm512_cvtepi32_epi64(_mm256_loadu_si256((const void *)in));
}

FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return sum + (vq)_mm512_mul_epi32((__m512i)vq_load_i32(in), _mm512_set1_epi32(factor));
}

FORCE_INLINE vq vq_mul_halves(vq a, vq b) { return (vq)_mm512_mul_epu32((__m512i)a, (__m512i)b); }

FORCE_INLINE vw vw_load_blocks(const uint8_t *memory, size_t stride) {
    __m512i a = _mm512_castsi128_si512(_mm_loadu_si128((const void *)memory));
    a = _mm512_inserti32x4(a, _mm_loadu_si128((const void *)(memory + stride)), 1);
    a = _mm512_inserti32x4(a, _mm_loadu_si128((const void *)(memory + 2 * stride)), 2);
    return (vw)_mm512_inserti32x4(a, _mm_loadu_si128((const void *)(memory + 3 * stride)), 3);
}

FORCE_INLINE void vw_store_blocks(uint8_t *memory, size_t stride, vw a) {
    _mm_storeu_si128((void *)memory, _mm512_castsi512_si128((__m512i)a));
    _mm_storeu_si128((void *)(memory + stride), _mm512_extracti32x4_epi32((__m512i)a, 1));
    _mm_storeu_si128((void *)(memory + 2 * stride), _mm512_extracti32x4_epi32((__m512i)a, 2));
    _mm_storeu_si128((void *)(memory + 3 * stride), _mm512_extracti32x4_epi32((__m512i)a, 3));
}

FORCE_INLINE vs vs_load_i8(const int8_t *in) {
    return (vs)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)in));
}

/* The barrier keeps GCC from turning a product with q into four shifts and additions. */
FORCE_INLINE vs vs_mul_low(vs a, vs b) {
    __asm__("" : "+v"(b));
    return (vs)_mm512_mullo_epi16((__m512i)a, (__m512i)b);
}

FORCE_INLINE vs vs_mul_high(vs a, vs b) { return (vs)_mm512_mulhi_epi16((__m512i)a, (__m512i)b); }

FORCE_INLINE vw vs_dot(vs a, vs b) { return (vw)_mm512_madd_epi16((__m512i)a, (__m512i)b); }

FORCE_INLINE vs vs_round_12(vs a) {
    return (vs)_mm512_mulhrs_epi16((__m512i)a, _mm512_set1_epi16(8));
}

FORCE_INLINE vb vb_look_up(const int8_t table[16], MAYBE_UNUSED size_t len, vb index) {
    return (vb)_mm512_shuffle_epi8(load_repeated(table, 16), (__m512i)index);
}

#endif
