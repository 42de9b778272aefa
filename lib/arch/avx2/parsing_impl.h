/* Parsing of public bytes with shuffles; the avx512 back end shares it. */
#ifndef TERCEL_ARCH_AVX2_PARSING_IMPL_H
#define TERCEL_ARCH_AVX2_PARSING_IMPL_H

#include "arch/contract.h"

/* The 16-bit lanes of a set, moved to the front. The set comes times 16, its place in the table. */
FORCE_INLINE __m128i packed_eight(__m128i a, size_t place) {
    const uint8_t *shuffles = (const uint8_t *)tercel_packing_shuffles;
    return _mm_shuffle_epi8(a, _mm_load_si128((const void *)(shuffles + place)));
}

/* Writes the lanes that byte k of `sets` names, and returns their end. It may write all eight. */
FORCE_INLINE uint16_t *append_eight(uint16_t *out, __m128i a, uint32_t sets, unsigned k) {
    const size_t place = (k == 0 ? sets << 4 : sets >> (8 * k - 4)) & 0xFF0;
    _mm_storeu_si128((void *)out, packed_eight(a, place));
    return out + _mm_popcnt_u64(place);
}

FORCE_INLINE __m256i bit_of_each_byte(void) {
    const __m256i first = _mm256_set1_epi64x(0x3830282018100800);
    return first | _mm256_setr_epi32(0, 0, 0x40404040, 0x40404040, (int)0x80808080, (int)0x80808080,
                                     (int)0xC0C0C0C0, (int)0xC0C0C0C0);
}

/* Eight fields are 14 bytes. Each goes, with its neighbours' bits, into a 32-bit lane, where one
 * variable shift and a mask isolate it. `skip` bytes of each 16 come before the fields. */
FORCE_INLINE __m256i unpack_eight(const uint8_t *in, int skip, tercel_bit_order order) {
    const __m256i first_bytes = _mm256_setr_epi32(0, 1, 3, 5, 7, 8, 10, 12);
    const __m256i first_bits = _mm256_setr_epi32(0, 6, 4, 2, 0, 6, 4, 2);
    const __m256i gather = _mm256_add_epi8(
        _mm256_shuffle_epi8(first_bytes, _mm256_broadcastsi128_si256(_mm_setr_epi32(
                                             0, 0x04040404, 0x08080808, 0x0C0C0C0C))),
        _mm256_set1_epi32((order == MSB_FIRST ? 0x00010203 : 0x03020100) + 0x01010101 * skip));
    const __m256i words = _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(in - skip))), gather);
    const __m256i shifts = order == MSB_FIRST
                               ? _mm256_sub_epi32(_mm256_set1_epi32(32 - RESIDUE_BITS), first_bits)
                               : first_bits;
    return _mm256_and_si256(_mm256_srlv_epi32(words, shifts),
                            _mm256_set1_epi32((1 << RESIDUE_BITS) - 1));
}

FORCE_INLINE bool unpack_residues_in_order(int16_t *out, const uint8_t *in, size_t n,
                                           tercel_bit_order order) {
    __m256i largest = _mm256_setzero_si256();
    for (size_t i = 0; i < n; i += 16, in += (size_t)2 * RESIDUE_BITS) {
        __m256i packed = _mm256_packus_epi32(unpack_eight(in, 0, order),
                                             unpack_eight(in + RESIDUE_BITS, 2, order));
        largest = _mm256_max_epi16(largest, packed);
        _mm256_storeu_si256((void *)(out + i), _mm256_permute4x64_epi64(packed, 0xD8));
    }
    return _mm256_movemask_epi8(_mm256_cmpgt_epi16(largest, _mm256_set1_epi16(Q - 1))) == 0;
}

KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    return order == MSB_FIRST ? unpack_residues_in_order(out, in, n, MSB_FIRST)
                              : unpack_residues_in_order(out, in, n, LSB_FIRST);
}

#endif
