/* Parsing and writing of public bytes, with lane compression and variable shifts. */
#ifndef TERCEL_ARCH_AVX512_PARSING_IMPL_H
#define TERCEL_ARCH_AVX512_PARSING_IMPL_H

#include "arch/avx2/decoder_impl.h"

/* The lanes in `keep`, moved to the front. Merging, since zeroing has a false dependency on Zen. */
FORCE_INLINE __m512i packed_lanes(vw a, __mmask16 keep) {
    return _mm512_mask_compress_epi32((__m512i)a, keep, (__m512i)a);
}

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const __m128i as_read = _mm_set_epi64x(0x0F0E0D0C0B0A0908, 0x0706050403020100);
    const __m256i arrange =
        _mm256_broadcastsi128_si256(as_read) ^ _mm256_set1_epi8(order == MSB_FIRST ? 1 : 0);
    size_t kept = 0;
    UNROLL
    for (size_t word = 0; word < SHAKE_RATE / 8; word += 4) {
        const bool whole = word + 4 <= SHAKE_RATE / 8; /* the last load runs on into the capacity */
        const __m512i values = _mm512_cvtepu16_epi32(
            _mm256_shuffle_epi8(_mm256_loadu_si256((const void *)&block[word]), arrange));
        const __mmask16 keep = _mm512_mask_cmplt_epu32_mask(whole ? 0xFFFF : 0xF, values,
                                                            _mm512_set1_epi32(UNIFORM_LIMIT));
        const __m256i packed = _mm512_cvtepi32_epi16(packed_lanes((vw)values, keep));
        COPY_FIXED(out + kept, &packed, whole ? 32 : 8);
        kept += (size_t)_mm_popcnt_u32(keep);
    }
    return kept;
}

FORCE_INLINE vs_unsigned load_bytes(const uint8_t *in) {
    return (vs_unsigned)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)in));
}

FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  vs_unsigned bit, tercel_bit_order order) {
    const __m512i state = (__m512i)(load_bytes(states) & 63);
    const __m512i spill =
        _mm512_mulhi_epu16(state, _mm512_set1_epi16(65536 / DECODER_STATE_BITS + 1));
    const vs_unsigned byte = load_bytes(in), next = load_bytes(in + 1);
    const vs_unsigned head =
        order == MSB_FIRST
            ? (vs_unsigned)_mm512_sllv_epi16((__m512i)(byte << 8 | next), spill) >> 8
            : (vs_unsigned)_mm512_srlv_epi16((__m512i)(byte | next << 8), spill) & 0xFF;
    const __m512i found = (__m512i)((bit + (vs_unsigned)spill) << 8 | head);
    const uint32_t starts = _mm512_test_epi16_mask(state, state);
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const __mmask16 keep = (__mmask16)(starts >> 16 * i);
        const __m256i half =
            i ? _mm512_extracti64x4_epi64(found, 1) : _mm512_castsi512_si256(found);
        _mm256_storeu_si256((void *)heads, _mm512_cvtepi32_epi16(packed_lanes(
                                               (vw)_mm512_cvtepu16_epi32(half), keep)));
        heads += _mm_popcnt_u32(keep);
    }
    return heads;
}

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
