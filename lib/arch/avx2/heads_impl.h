/* The heads of vector/decoder_impl.h, with products in place of variable shifts. All is public. The
 * avx512 back end shares it. */
#ifndef TERCEL_ARCH_AVX2_HEADS_IMPL_H
#define TERCEL_ARCH_AVX2_HEADS_IMPL_H

#include "arch/avx2/parsing_impl.h"
#include "arch/vector/decoder_impl.h"

#define LOOK_UP_BYTES(index, ...) \
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__)), index)

/* A word of two bytes, times its factor, has the head in its upper half. */
FORCE_INLINE __m256i place_head(__m256i word, __m256i factor, __m256i position,
                                tercel_bit_order order) {
    __m256i head = _mm256_mullo_epi16(word, factor);
    head = order == MSB_FIRST ? _mm256_add_epi16(head, head) : head;
    return (head & _mm256_set1_epi16(-256)) | position;
}

FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  tercel_bit_order order) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i index =
        _mm256_srli_epi16(_mm256_loadu_si256((const void *)states), 1) & _mm256_set1_epi8(15);
    const __m256i spill = LOOK_UP_BYTES(index, BY_SPILL(1, 2, 3, 4, 5, 6, 7, 8));
    const __m256i factor = order == MSB_FIRST
                               ? LOOK_UP_BYTES(index, BY_SPILL(1, 2, 4, 8, 16, 32, 64, -128))
                               : LOOK_UP_BYTES(index, BY_SPILL(-128, 64, 32, 16, 8, 4, 2, 1));
    const __m256i position = _mm256_add_epi8(spill, bit_of_each_byte());
    const __m256i low = _mm256_loadu_si256((const void *)(in + (order == MSB_FIRST)));
    const __m256i high = _mm256_loadu_si256((const void *)(in + (order != MSB_FIRST)));
    const __m256i first =
        place_head(_mm256_unpacklo_epi8(low, high), _mm256_unpacklo_epi8(factor, zero),
                   _mm256_unpacklo_epi8(position, zero), order);
    const __m256i second =
        place_head(_mm256_unpackhi_epi8(low, high), _mm256_unpackhi_epi8(factor, zero),
                   _mm256_unpackhi_epi8(position, zero), order);
    const uint32_t starts = (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(spill, zero));
    heads = append_eight(heads, _mm256_castsi256_si128(first), starts, 0);
    heads = append_eight(heads, _mm256_castsi256_si128(second), starts, 1);
    heads = append_eight(heads, _mm256_extracti128_si256(first, 1), starts, 2);
    return append_eight(heads, _mm256_extracti128_si256(second, 1), starts, 3);
}

#endif
