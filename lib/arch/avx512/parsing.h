/* Parsing and writing of public bytes, with lane compression and variable shifts. */
#ifndef TERCEL_ARCH_AVX512_PARSING_H
#define TERCEL_ARCH_AVX512_PARSING_H

#include "arch/contract.h"

/* The lanes in `keep`, moved to the front. Merging, since zeroing has a false dependency on Zen. */
ALWAYS_INLINE __m512i packed_lanes(vw a, __mmask16 keep) {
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

ALWAYS_INLINE vw load_bytes(const uint8_t *in, uint32_t present) {
    return (vw)_mm512_cvtepu8_epi32(_mm_maskz_loadu_epi8((__mmask16)present, in));
}

/* Writes 256 position + head for each head that starts in the chunk at `first`, and counts them. */
ALWAYS_INLINE size_t find_heads(uint32_t *heads, const uint8_t *states, const uint8_t *in,
                                size_t first, size_t len, tercel_bit_order order) {
    vw position =
        8 * ((vw){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + (uint32_t)first);
    size_t found = 0;
    for (size_t i = first; i < min_size(len, first + DECODER_CHUNK); i += VW_LANES) {
        const uint32_t present = _bzhi_u32(UINT32_MAX, (unsigned)min_size(len - i, VW_LANES + 1));
        const vw byte = load_bytes(in + i, present), next = load_bytes(in + i + 1, present >> 1);
        const vw state = load_bytes(states + i - first, present) & 63;
        const vw spill = (vw)_mm512_mulhi_epu16((__m512i)state,
                                                _mm512_set1_epi32(65536 / DECODER_STATE_BITS + 1));
        const vw head =
            order == MSB_FIRST ? (byte << 8 | next) << spill >> 8 : (byte | next << 8) >> spill;
        const __mmask16 starts = _mm512_test_epi32_mask((__m512i)state, (__m512i)state);
        vw_store(heads + found, (vw)packed_lanes((position + spill) << 8 | (head & 0xFF), starts));
        found += (size_t)_mm_popcnt_u32(starts);
        position += 8 * VW_LANES;
    }
    return found;
}

/* A run reaches from one head to the next. One of 16 is beyond every limit, and stands for more. */
ALWAYS_INLINE void join_runs(int16_t *out, const uint32_t *heads, size_t count) {
    for (size_t i = 0; i < count; i += VW_LANES) {
        const __mmask16 present = (__mmask16)_bzhi_u32(UINT32_MAX, (unsigned)(count - i));
        const vw head = vw_load(heads + i);
        const vw run = (vw_load(heads + i + 1) & ~0xFFU) - (head & ~0xFFU) - (9 << 8);
        const __m512i capped =
            _mm512_min_epu32((__m512i)(run | (head & 0xFF)), _mm512_set1_epi32(16 << 8));
        _mm256_mask_storeu_epi16(out + i, present, _mm512_cvtepi32_epi16(capped));
    }
}

ALWAYS_INLINE size_t read_heads_and_runs(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                         tercel_bit_order order) {
    /* A chunk ends at most 228 coefficients, which leaves room for whole vectors. */
    _Alignas(64) uint32_t heads[DECODER_CHUNK];
    uint8_t states[DECODER_CHUNK];
    uint64_t state = (uint64_t)8 * DECODER_STATE_BITS;
    len = min_size(len, 3 * n);
    heads[0] = len > 0 ? in[0] : 0;
    for (size_t first = 0; first < len && n > 0; first += DECODER_CHUNK) {
        state =
            trace_states(states, state, in + first, min_size(len - first, DECODER_CHUNK), order);
        const size_t ended = min_size(n, find_heads(heads + 1, states, in, first, len, order));
        join_runs(out, heads, ended);
        heads[0] = heads[ended];
        out += ended;
        n -= ended;
    }
    return n == 0 ? heads[0] >> 8 : 0;
}

/* The bits of 16 coefficients, two to a word, and how many each word has. */
ALWAYS_INLINE void encode_pairs(uint64_t *codes, uint64_t *lens, const int16_t *s2,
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
