/* Look-ups by secret indices, with vpermi2d on tables that are loaded whole. */
#ifndef TERCEL_ARCH_AVX512_LOOK_UP_IMPL_H
#define TERCEL_ARCH_AVX512_LOOK_UP_IMPL_H

#include "arch/contract.h"

/* table[index mod 32] */
FORCE_INLINE __m512i look_up_32(const uint32_t *table, __m512i index) {
    return _mm512_permutex2var_epi32(_mm512_loadu_si512(table), index,
                                     _mm512_loadu_si512(table + 16));
}

/* No two entries have the same number of leading zeros. So the draw's number gives k entries that
 * are above it, and leaves only entry k in doubt. */
FORCE_INLINE vw base_sample(const vw words[3], bool wide_draw) {
    const uint32_t *table = tercel_rcdt_by_zeros + 128 * wide_draw;
    const __m512i one = _mm512_set1_epi32(1);
    const __m512i draw[3] = {(__m512i)words[0], (__m512i)words[1],
                             (__m512i)(words[2] & (wide_draw ? 0xFFFF : 0xFF))};
    __m512i zeros = _mm512_lzcnt_epi32(draw[0]);
    UNROLL
    for (size_t j = 1; j < 3; j++) {
        const __m512i own = _mm512_lzcnt_epi32(draw[j]);
        zeros = _mm512_mask_add_epi32(own, _mm512_testn_epi32_mask(draw[j], draw[j]), own, zeros);
    }
    const __m512i four_counts = look_up_32(table, _mm512_srli_epi32(zeros, 2));
    const __m512i k = _mm512_rorv_epi32(four_counts, _mm512_slli_epi32(zeros, 3));
    __mmask16 below = _mm512_cmplt_epu32_mask(draw[0], look_up_32(table + 32, k));
    UNROLL
    for (size_t j = 1; j < 3; j++) {
        const __m512i word = look_up_32(table + 32 + 32 * j, k); /* never all ones */
        below = _mm512_cmplt_epu32_mask(draw[j], _mm512_mask_add_epi32(word, below, word, one));
    }
    return (vw)_mm512_mask_add_epi32(k, below, k, one) & 0xFF;
}

/* A result's low 48 bits follow from the mantissa of x, and the rest from its exponent. */
FORCE_INLINE void logs_of(vf out[2], vw x) {
    const vw bits = (vw)_mm512_cvtepi32_ps((__m512i)x);
    const __m512i index = (__m512i)(bits >> 16);
    const __mmask16 by_32 = _mm512_test_epi32_mask(index, _mm512_set1_epi32(32));
    const __mmask16 by_64 = _mm512_test_epi32_mask(index, _mm512_set1_epi32(64));
    vw halves[2];
    UNROLL
    for (size_t j = 0; j < 2; j++) {
        __m512i parts[2];
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            const uint32_t *table = tercel_log_words + 128 * j + 64 * i;
            parts[i] = _mm512_mask_blend_epi32(by_32, look_up_32(table, index),
                                               look_up_32(table + 32, index));
        }
        halves[j] = (vw)_mm512_mask_blend_epi32(by_64, parts[0], parts[1]);
    }
    halves[1] += (0x40C7 - (bits >> 23)) << 16;
    out[0] = (vf)SHUFFLE(vw, halves[0], halves[1], EACH_VW_LANE(LANE_ZIP_LOW, VW_LANES));
    out[1] = (vf)SHUFFLE(vw, halves[0], halves[1], EACH_VW_LANE(LANE_ZIP_HIGH, VW_LANES));
}

FORCE_INLINE void byte_logs(vf of_w[], vf of_next[], const int32_t *w) {
    logs_of(of_w, vw_load((const uint32_t *)w));
    logs_of(of_next, vw_load((const uint32_t *)w) + 1);
}

#endif
