/* Decompress by the machine of arch/avx2/parsing.h, on 16 bytes at a time. All is public. */
#ifndef TERCEL_ARCH_AVX2_DECODER_H
#define TERCEL_ARCH_AVX2_DECODER_H

#include "arch/avx2/layer.h"
#include "arch/avx2/parsing.h"

/* For each state, its entry in a table by spill: 3 spill mod 16 tells the nine states apart. */
#define BY_SPILL(states, s1, s2, s3, s4, s5, s6, s7, s8) \
    (vs_unsigned) \
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_setr_epi8( \
                                0, 0, s6, s1, 0, s7, s2, 0, s8, s3, 0, 0, s4, 0, 0, s5)), \
                            (__m256i)((states) >> 1 & 15))

/* Writes 256 (position mod 256) + head for each head that starts in 16 bytes, and returns the end.
 * It reads 24 bytes and writes 16 values. `bit` is the position of the first byte. */
ALWAYS_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                   vs_unsigned bit, tercel_bit_order order) {
    const vs_unsigned state =
        (vs_unsigned)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)states));
    const vs_unsigned spill = BY_SPILL(state, 1, 2, 3, 4, 5, 6, 7, 8);
    const __m256i bytes = _mm256_loadu2_m128i((const void *)(in + 8), (const void *)in);
    vs_unsigned head;
    if (order == MSB_FIRST) {
        head = (vs_unsigned)shuffle_bytes(bytes, 0x0304020301020001, 0x0708060705060405);
        head = head * BY_SPILL(state, 1, 2, 4, 8, 16, 32, 64, -128) >> 7 & 0xFF;
    } else {
        head = (vs_unsigned)shuffle_bytes(bytes, 0x0403030202010100, 0x0807070606050504);
        head = head * BY_SPILL(state, -128, 64, 32, 16, 8, 4, 2, 1) >> 8;
    }
    const __m256i found = (__m256i)((bit + spill) << 8 | head), none = (__m256i)(spill == 0);
    const uint32_t skipped = (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(none, none));
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const size_t set = skipped >> 16 * i & 0xFF;
        const __m128i half = i ? _mm256_extracti128_si256(found, 1) : _mm256_castsi256_si128(found);
        _mm_storeu_si128((void *)heads, packed_eight(half, set));
        heads += 8 - _mm_popcnt_u32((uint32_t)set);
    }
    return heads;
}

/* A run reaches from one head to the next. Returns their sum, each taken mod 256. */
ALWAYS_INLINE size_t join_runs(int16_t *out, const uint16_t *heads, size_t n) {
    vq sums = {0};
    for (size_t i = 0; i < n; i += VS_LANES) {
        const vs_unsigned head = (vs_unsigned)vs_load((const int16_t *)heads + i);
        const vs_unsigned next = (vs_unsigned)vs_load((const int16_t *)heads + i + 1);
        const __m256i run = (__m256i)((next & 0xFF00) - (head & 0xFF00) - (9 << 8));
        sums += (vq)_mm256_sad_epu8(run, _mm256_setzero_si256());
        vs_store(out + i,
                 (vs)_mm256_min_epu16(run, _mm256_set1_epi16(16 << 8)) | ((vs)head & 0xFF));
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

ALWAYS_INLINE size_t read_heads_and_runs(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                         tercel_bit_order order) {
    uint16_t heads[1 + 1024 + VS_LANES], *end = heads + 1;
    uint8_t states[DECODER_CHUNK], tail[DECODER_CHUNK + 32];
    uint64_t state = (uint64_t)8 * DECODER_STATE_BITS;
    vs_unsigned bit = 8 * (vs_unsigned){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    TERCEL_ASSERT(n <= 1024);
    len = min_size(len, 3 * n);
    heads[0] = len > 0 ? in[0] : 0;
    for (size_t first = 0; first < len; first += DECODER_CHUNK) {
        const size_t count = min_size(ROUND_UP(len - first, 16), DECODER_CHUNK);
        const uint8_t *chunk = in + first;
        if (len - first < count + 8) { /* zeros end no coefficient */
            memcpy(tail, chunk, len - first);
            memset(tail + (len - first), 0, 24);
            chunk = tail;
        }
        state = trace_states(states, state, chunk, count, order);
        for (size_t i = 0; i < count; i += 16, bit += 128) {
            end = find_heads(end, states + i, chunk + i, bit, order);
            if (end > heads + n) {
                /* The last coefficient ends in these 128 bits: so must the sum, or a run is 256 or
                 * more. */
                const size_t bits = 9 * n + join_runs(out, heads, n);
                return bits > 8 * (first + i) ? bits : 0;
            }
        }
    }
    return 0;
}

#endif
