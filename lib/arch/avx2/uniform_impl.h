/* Hash-to-point's rejection, with 128-bit shuffles. The avx512 back end shares it. */
#ifndef TERCEL_ARCH_AVX2_UNIFORM_IMPL_H
#define TERCEL_ARCH_AVX2_UNIFORM_IMPL_H

#include "arch/avx2/parsing_impl.h"

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const __m128i as_read = _mm_set_epi64x(0x0F0E0D0C0B0A0908, 0x0706050403020100);
    const __m256i arrange =
        _mm256_broadcastsi128_si256(as_read ^ _mm_set1_epi8((char)(order == MSB_FIRST)));
    const __m256i largest = _mm256_set1_epi16((short)(UNIFORM_LIMIT - 1));
    uint16_t *next = (uint16_t *)out;
    UNROLL
    for (size_t word = 0; word < 16; word += 8) {
        __m256i values[2], kept[2];
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            values[i] = _mm256_shuffle_epi8(_mm256_loadu_si256((const void *)&block[word + 4 * i]),
                                            arrange);
            kept[i] = _mm256_cmpeq_epi16(_mm256_min_epu16(values[i], largest), values[i]);
        }
        const uint32_t set = (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(kept[0], kept[1]));
        UNROLL
        for (unsigned i = 0; i < 2; i++) {
            next = append_eight(next, _mm256_castsi256_si128(values[i]), set, i);
            next = append_eight(next, _mm256_extracti128_si256(values[i], 1), set, 2 + i);
        }
    }
    const __m128i last = _mm_shuffle_epi8(_mm_loadl_epi64((const void *)&block[16]),
                                          _mm256_castsi256_si128(arrange));
    const __m128i kept =
        _mm_cmpeq_epi16(_mm_min_epu16(last, _mm256_castsi256_si128(largest)), last);
    const size_t set = (size_t)_mm_movemask_epi8(_mm_packs_epi16(kept, kept)) & 15;
    _mm_storel_epi64((void *)next, packed_eight(last, 16 * set));
    return (size_t)(next - (uint16_t *)out) + (size_t)_mm_popcnt_u64(set);
}

#endif
