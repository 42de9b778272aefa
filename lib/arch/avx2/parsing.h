/* Parsing of public bytes with 128-bit shuffles and bit counts; the avx512 back end shares it. */
#ifndef TERCEL_ARCH_AVX2_PARSING_H
#define TERCEL_ARCH_AVX2_PARSING_H

#include "math/backend.h"
#include "tables/tables.h"

#define leading_zeros(x) ((unsigned)_lzcnt_u64(x))
#define trailing_zeros(x) ((unsigned)_tzcnt_u64(x))

#ifndef keep_uniform_vartime
ALWAYS_INLINE int16_t *keep_four(int16_t *out, __m128i values, unsigned rejected) {
    __m128i shuffle = _mm_loadl_epi64((const void *)&tercel_compaction_shuffles[rejected]);
    _mm_storel_epi64((void *)out, _mm_shuffle_epi8(values, shuffle));
    return out + _mm_popcnt_u32(rejected ^ 15);
}

#define keep_uniform_vartime keep_uniform_vartime
static size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const __m128i as_read = _mm_set_epi64x(0x0F0E0D0C0B0A0908, 0x0706050403020100);
    const __m128i arrange = _mm_xor_si128(as_read, _mm_set1_epi8(order == MSB_FIRST ? 1 : 0));
    const __m128i limit = _mm_set1_epi16((short)UNIFORM_LIMIT);
    int16_t *next = out;
    UNROLL
    for (size_t word = 0; word < SHAKE_RATE / 8; word += 2) {
        __m128i values = _mm_shuffle_epi8(_mm_loadu_si128((const void *)&block[word]), arrange);
        __m128i too_large = _mm_cmpeq_epi16(_mm_max_epu16(values, limit), values);
        unsigned rejected = (unsigned)_mm_movemask_epi8(_mm_packs_epi16(too_large, too_large));
        next = keep_four(next, values, rejected & 15);
        if (word + 1 < SHAKE_RATE / 8) {
            next = keep_four(next, _mm_unpackhi_epi64(values, values), rejected >> 12);
        }
    }
    return (size_t)(next - out);
}
#endif

/* Eight fields are 14 bytes. Each goes, with its neighbours' bits, into a 32-bit lane, where one
 * variable shift and a mask isolate it. `skip` bytes of each 16 come before the fields. */
ALWAYS_INLINE __m256i unpack_eight(const uint8_t *in, int skip, tercel_bit_order order) {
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

#define unpack_residues unpack_residues
static bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    __m256i largest = _mm256_setzero_si256();
    for (size_t i = 0; i < n; i += 16, in += (size_t)2 * RESIDUE_BITS) {
        __m256i packed = _mm256_packus_epi32(unpack_eight(in, 0, order),
                                             unpack_eight(in + RESIDUE_BITS, 2, order));
        largest = _mm256_max_epi16(largest, packed);
        _mm256_storeu_si256((void *)(out + i), _mm256_permute4x64_epi64(packed, 0xD8));
    }
    return _mm256_movemask_epi8(_mm256_cmpgt_epi16(largest, _mm256_set1_epi16(Q - 1))) == 0;
}

#endif
