/* The AVX2 layer. */
#ifndef TERCEL_ARCH_AVX2_LAYER_IMPL_H
#define TERCEL_ARCH_AVX2_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) { return _mm256_sqrt_pd(a); }

FORCE_INLINE uint32_t vf_less(vf a, vf b) {
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ));
}

FORCE_INLINE vf vf_floor(vf a) { return _mm256_floor_pd(a); }

FORCE_INLINE vf vf_fma(vf a, vf b, vf c) { return _mm256_fmadd_pd(a, b, c); }

FORCE_INLINE vf vf_fma_alternating(vf a, vf b, vf c, bool negate_odd) {
    return negate_odd ? _mm256_fmsubadd_pd(a, b, c) : _mm256_fmaddsub_pd(a, b, c);
}

FORCE_INLINE vf vf_round(vf a) {
    return _mm256_round_pd(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

FORCE_INLINE vf vf_load_i8(const int8_t *in) {
    __m128i bytes = _mm_cvtsi32_si128((int)load_le32((const uint8_t *)in));
    return _mm256_cvtepi32_pd(_mm_cvtepi8_epi32(bytes));
}

FORCE_INLINE vf vf_load_i16(const int16_t *in) {
    return _mm256_cvtepi32_pd(_mm_cvtepi16_epi32(_mm_loadl_epi64((const void *)in)));
}

FORCE_INLINE vf vf_load_i32(const int32_t *in) {
    return _mm256_cvtepi32_pd(_mm_loadu_si128((const void *)in));
}

/* The first `len` bytes (4, 8, 16 or 32), repeated. */
FORCE_INLINE __m256i load_repeated(const void *in, size_t len) {
    return len == 4    ? _mm256_set1_epi32((int)load_le32(in))
           : len == 8  ? _mm256_set1_epi64x((long long)load_le64(in))
           : len == 16 ? _mm256_broadcastsi128_si256(_mm_loadu_si128(in))
                       : _mm256_loadu_si256(in);
}

FORCE_INLINE vf vf_load_repeat(const f64 *in, size_t count) {
    return (vf)load_repeated(in, count * sizeof *in);
}

FORCE_INLINE vs vs_load_repeat(const int16_t *in, size_t count) {
    return (vs)load_repeated(in, count * sizeof *in);
}

/* Exchanges the high half of a with the low half of b. */
FORCE_INLINE void exchange_halves(vq *a, vq *b) {
    vq low = (vq)_mm256_inserti128_si256((__m256i)*a, _mm256_castsi256_si128((__m256i)*b), 1);
    *b = (vq)_mm256_permute2x128_si256((__m256i)*a, (__m256i)*b, 0x31);
    *a = low;
}

FORCE_INLINE void vf_zip(vf *a, vf *b) {
    vq low = (vq)_mm256_unpacklo_pd(*a, *b), high = (vq)_mm256_unpackhi_pd(*a, *b);
    exchange_halves(&low, &high);
    *a = (vf)low;
    *b = (vf)high;
}

FORCE_INLINE void vf_unzip(vf *a, vf *b) {
    vq low = (vq)*a, high = (vq)*b;
    exchange_halves(&low, &high);
    *a = _mm256_unpacklo_pd((vf)low, (vf)high);
    *b = _mm256_unpackhi_pd((vf)low, (vf)high);
}

FORCE_INLINE vq vq_load_i32(const int32_t *in) {
    return (vq)_mm256_cvtepi32_epi64(_mm_loadu_si128((const void *)in));
}

FORCE_INLINE void vq_store_i32(int32_t *out, vq a) {
    const __m128 low = _mm256_castps256_ps128((__m256)a),
                 high = _mm256_extractf128_ps((__m256)a, 1);
    _mm_storeu_si128((void *)out, (__m128i)_mm_shuffle_ps(low, high, 0x88));
}

FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return sum + (vq)_mm256_mul_epi32((__m256i)vq_load_i32(in), _mm256_set1_epi32(factor));
}

FORCE_INLINE vq vq_mul_halves(vq a, vq b) { return (vq)_mm256_mul_epu32((__m256i)a, (__m256i)b); }

FORCE_INLINE vw vw_load_blocks(const uint8_t *memory, size_t stride) {
    const __m256i low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)memory));
    return (vw)_mm256_inserti128_si256(low, _mm_loadu_si128((const void *)(memory + stride)), 1);
}

FORCE_INLINE void vw_store_blocks(uint8_t *memory, size_t stride, vw a) {
    _mm_storeu_si128((void *)memory, _mm256_castsi256_si128((__m256i)a));
    _mm_storeu_si128((void *)(memory + stride), _mm256_extracti128_si256((__m256i)a, 1));
}

FORCE_INLINE void vq_transpose(vq rows[4]) {
    UNROLL
    for (size_t i = 0; i < 4; i += 2) {
        vq low = (vq)_mm256_unpacklo_epi64((__m256i)rows[i], (__m256i)rows[i + 1]);
        rows[i + 1] = (vq)_mm256_unpackhi_epi64((__m256i)rows[i], (__m256i)rows[i + 1]);
        rows[i] = low;
    }
    exchange_halves(&rows[0], &rows[2]);
    exchange_halves(&rows[1], &rows[3]);
}

/* The same byte shuffle, given as two little-endian words, in both halves. */
FORCE_INLINE __m256i shuffle_bytes(__m256i a, uint64_t low, uint64_t high) {
    return _mm256_shuffle_epi8(a, (__m256i)(vq){low, high, low, high});
}

FORCE_INLINE vq vq_rotl(vq a, unsigned count) {
    return count == 8    ? (vq)shuffle_bytes((__m256i)a, 0x0605040302010007, 0x0E0D0C0B0A09080F)
           : count == 56 ? (vq)shuffle_bytes((__m256i)a, 0x0007060504030201, 0x080F0E0D0C0B0A09)
           : count == 1  ? (a + a) | a >> 63
                         : a << count | a >> (64 - count);
}

FORCE_INLINE vw vw_rotl(vw a, unsigned count) {
    return count == 8    ? (vw)shuffle_bytes((__m256i)a, 0x0605040702010003, 0x0E0D0C0F0A09080B)
           : count == 16 ? (vw)shuffle_bytes((__m256i)a, 0x0504070601000302, 0x0D0C0F0E09080B0A)
                         : a << count | a >> (32 - count);
}

FORCE_INLINE vs vs_load_i8(const int8_t *in) {
    return (vs)_mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)in));
}

/* The barrier keeps GCC from turning a product with q into four shifts and additions. */
FORCE_INLINE vs vs_mul_low(vs a, vs b) {
    __asm__("" : "+x"(b));
    return (vs)_mm256_mullo_epi16((__m256i)a, (__m256i)b);
}

FORCE_INLINE vs vs_mul_high(vs a, vs b) { return (vs)_mm256_mulhi_epi16((__m256i)a, (__m256i)b); }

FORCE_INLINE vw vs_dot(vs a, vs b) { return (vw)_mm256_madd_epi16((__m256i)a, (__m256i)b); }

FORCE_INLINE vs vs_round_12(vs a) {
    return (vs)_mm256_mulhrs_epi16((__m256i)a, _mm256_set1_epi16(8));
}

FORCE_INLINE void vs_zip(vs *a, vs *b) {
    vq low = (vq)_mm256_unpacklo_epi16((__m256i)*a, (__m256i)*b);
    vq high = (vq)_mm256_unpackhi_epi16((__m256i)*a, (__m256i)*b);
    exchange_halves(&low, &high);
    *a = (vs)low;
    *b = (vs)high;
}

FORCE_INLINE void vs_unzip(vs *a, vs *b) {
    vq low = (vq)shuffle_bytes((__m256i)*a, 0x0D0C090805040100, 0x0F0E0B0A07060302);
    vq high = (vq)shuffle_bytes((__m256i)*b, 0x0D0C090805040100, 0x0F0E0B0A07060302);
    exchange_halves(&low, &high);
    *a = (vs)_mm256_unpacklo_epi64((__m256i)low, (__m256i)high);
    *b = (vs)_mm256_unpackhi_epi64((__m256i)low, (__m256i)high);
}

FORCE_INLINE vb vb_look_up(const int8_t table[16], MAYBE_UNUSED size_t len, vb index) {
    return (vb)_mm256_shuffle_epi8(load_repeated(table, 16), (__m256i)index);
}

#endif
