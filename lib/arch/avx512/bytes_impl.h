/* Parsing of public bytes with VBMI's byte permutations and VBMI2's compression of 16-bit lanes. */
#ifndef TERCEL_ARCH_AVX512_BYTES_IMPL_H
#define TERCEL_ARCH_AVX512_BYTES_IMPL_H

#include "arch/vector/decoder_impl.h"

/* Writes all 32 lanes, with those in `keep` first. Merging, since zeroing has a false dependency on
 * Zen, where compressing straight to memory is slower still. */
FORCE_INLINE uint16_t *append_lanes(uint16_t *out, __m512i a, __mmask32 keep) {
    _mm512_storeu_si512(out, _mm512_mask_compress_epi16(a, keep, a));
    return out + _mm_popcnt_u32(keep);
}

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const __m512i turn = _mm512_set1_epi16(order == MSB_FIRST ? 8 : 0);
    const __m512i limit = _mm512_set1_epi16((short)UNIFORM_LIMIT);
    uint16_t *next = (uint16_t *)out;
    UNROLL
    for (size_t word = 0; word < 16; word += 8) {
        const __m512i read = _mm512_loadu_si512(block + word);
        const __m512i values = _mm512_shldv_epi16(read, read, turn);
        next = append_lanes(next, values, _mm512_cmplt_epu16_mask(values, limit));
    }
    const __m128i read = _mm_loadl_epi64((const void *)(block + 16));
    const __m128i last = _mm_shldv_epi16(read, read, _mm512_castsi512_si128(turn));
    const __mmask8 keep = _mm_mask_cmplt_epu16_mask(15, last, _mm512_castsi512_si128(limit));
    _mm_storel_epi64((void *)next, _mm_mask_compress_epi16(last, keep, last));
    return (size_t)(next - (uint16_t *)out) + (size_t)_mm_popcnt_u32(keep);
}

#define BIT_OF_BYTE(i, unused) (8 * (i))

FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  tercel_bit_order order) {
    const __m512i spills = _mm512_broadcast_i32x4(_mm_setr_epi8(BY_SPILL(1, 2, 3, 4, 5, 6, 7, 8)));
    const vs_unsigned state =
        (vs_unsigned)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)states));
    const __m512i spill = _mm512_shuffle_epi8(spills, (__m512i)(state >> 1 & 15));

    /* Lane i gets bytes i and i + 1, the first in the half that the order reads first. */
    const vs_unsigned bit = {EACH_VS_LANE(BIT_OF_BYTE, 0)};
    const vs_unsigned pairs = (bit >> 3) * 0x0101 + (uint16_t)(order == MSB_FIRST ? 1 : 0x0100);
    const __m512i words =
        _mm512_permutexvar_epi8((__m512i)pairs, _mm512_maskz_loadu_epi8(UINT64_MAX >> 31, in));
    const vs_unsigned head = order == MSB_FIRST ? (vs_unsigned)_mm512_sllv_epi16(words, spill)
                                                : (vs_unsigned)_mm512_srlv_epi16(words, spill) << 8;
    const vs_unsigned found = (head & 0xFF00) | ((bit + (vs_unsigned)spill) & 0xFF);
    return append_lanes(heads, (__m512i)found, _mm512_test_epi16_mask(spill, spill));
}

/* Each 64-bit lane gets seven bytes, from which every 16-bit lane takes its field at any bit. */
#define SEVEN_BYTES(i, first) ((first) + 0x0707070707070707U * (i))

KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    const bool big = order == MSB_FIRST;
    const vq gather = big ? (vq){EACH_VF_LANE(SEVEN_BYTES, 0x0000010203040506U)}
                          : (vq){EACH_VF_LANE(SEVEN_BYTES, 0x0006050403020100U)};
    const __m512i first_bits = _mm512_set1_epi64(big ? 0x0800160E241C322A : 0x322A241C160E0800);
    __m512i largest = _mm512_setzero_si512();
    for (size_t i = 0; i < n; i += VS_LANES, in += VS_LANES * RESIDUE_BITS / 8) {
        const __m512i bytes = _mm512_maskz_loadu_epi8(UINT64_MAX >> 8, in);
        const __m512i fields = _mm512_multishift_epi64_epi8(
                                   first_bits, _mm512_permutexvar_epi8((__m512i)gather, bytes)) &
                               _mm512_set1_epi16((1 << RESIDUE_BITS) - 1);
        largest = _mm512_max_epu16(largest, fields);
        _mm512_storeu_si512(out + i, fields);
    }
    return _mm512_cmpge_epu16_mask(largest, _mm512_set1_epi16(Q)) == 0;
}

#endif
