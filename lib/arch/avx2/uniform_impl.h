/* Hash-to-point's rejection, with 128-bit shuffles. */
#ifndef TERCEL_ARCH_AVX2_UNIFORM_IMPL_H
#define TERCEL_ARCH_AVX2_UNIFORM_IMPL_H

#include "arch/avx2/parsing_impl.h"

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const __m128i as_read = _mm_set_epi64x(0x0F0E0D0C0B0A0908, 0x0706050403020100);
    const __m128i arrange = _mm_xor_si128(as_read, _mm_set1_epi8(order == MSB_FIRST ? 1 : 0));
    const __m128i limit = _mm_set1_epi16((short)UNIFORM_LIMIT);
    int16_t *next = out;
    UNROLL
    for (size_t word = 0; word < SHAKE_RATE / 8; word += 2) {
        __m128i values = _mm_shuffle_epi8(_mm_loadu_si128((const void *)&block[word]), arrange);
        __m128i too_large = _mm_cmpeq_epi16(_mm_max_epu16(values, limit), values);
        unsigned rejected = (uint8_t)_mm_movemask_epi8(_mm_packs_epi16(too_large, too_large));
        const bool whole = word + 1 < SHAKE_RATE / 8; /* the last load runs on into the capacity */
        rejected |= whole ? 0 : 0xF0;
        values = packed_eight(values, rejected);
        COPY_FIXED(next, &values, whole ? 16 : 8);
        next += 8 - _mm_popcnt_u32(rejected);
    }
    return (size_t)(next - out);
}

#endif
