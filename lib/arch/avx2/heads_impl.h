/* The heads of decoder.h, with byte shuffles in place of variable shifts. All is public. */
#ifndef TERCEL_ARCH_AVX2_HEADS_IMPL_H
#define TERCEL_ARCH_AVX2_HEADS_IMPL_H

#include "arch/avx2/decoder_impl.h"
#include "arch/avx2/layer_impl.h"
#include "arch/avx2/parsing_impl.h"

/* For each state, its entry in a table by spill: 3 spill mod 16 tells the nine states apart. */
#define BY_SPILL(states, s1, s2, s3, s4, s5, s6, s7, s8) \
    (vs_unsigned) \
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_setr_epi8( \
                                0, 0, s6, s1, 0, s7, s2, 0, s8, s3, 0, 0, s4, 0, 0, s5)), \
                            (__m256i)((states) >> 1 & 15))

FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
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

#endif
