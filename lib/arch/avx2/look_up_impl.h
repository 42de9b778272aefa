/* Look-ups by secret indices, with pshufb on tables that are loaded whole. */
#ifndef TERCEL_ARCH_AVX2_LOOK_UP_IMPL_H
#define TERCEL_ARCH_AVX2_LOOK_UP_IMPL_H

#include "arch/avx2/layer_impl.h"

/* Each byte of `index` below 16 picks one of the table's, and any other gives 0. */
FORCE_INLINE __m256i look_up_16(const void *table, __m256i index) {
    return _mm256_shuffle_epi8(load_repeated(table, 16),
                               _mm256_adds_epu8(index, _mm256_set1_epi8(0x70)));
}

FORCE_INLINE __m256i less_16(__m256i index) {
    index = _mm256_sub_epi8(index, _mm256_set1_epi8(16));
    __asm__("" : "+x"(index)); /* or each multiple of 16 is built as a constant */
    return index;
}

FORCE_INLINE vs vs_look_up(const uint16_t *table, size_t len, vs index) {
    const __m256i bytes = (__m256i)(vs_mul_low(index, vs_splat(0x202)) + 0x100);
    const vs first = (vs)look_up_16(table, bytes);
    return len == 8 ? first : first | (vs)look_up_16(table + 8, less_16(bytes));
}

/* In each half, transposes eight rows of 16-bit words. */
FORCE_INLINE void transpose_words(__m256i out[8], const __m256i rows[8]) {
    __m256i twos[8], fours[8];
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        twos[i] = _mm256_unpacklo_epi16(rows[i], rows[i + 1]);
        twos[i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + 1]);
    }
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        const size_t from = (i & 4) + (i & 2) / 2;
        fours[i] = _mm256_unpacklo_epi32(twos[from], twos[from + 2]);
        fours[i + 1] = _mm256_unpackhi_epi32(twos[from], twos[from + 2]);
    }
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        out[2 * i] = _mm256_unpacklo_epi64(fours[i], fours[i + 4]);
        out[2 * i + 1] = _mm256_unpackhi_epi64(fours[i], fours[i + 4]);
    }
}

/* The lanes hold trials 0 to 3, 8 to 11, 4 to 7 and 12 to 15. */
FORCE_INLINE void vs_load_trials(vs words[6], const uint8_t *trials) {
    __m256i rows[8], columns[8];
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        const uint8_t *low = trials + (i + (i & 4)) * TRIAL_BYTES;
        rows[i] = _mm256_loadu2_m128i((const void *)(low + 4 * TRIAL_BYTES), (const void *)low);
    }
    transpose_words(columns, rows);
    UNROLL
    for (size_t j = 0; j < 6; j++) {
        words[j] = (vs)columns[j];
    }
}

FORCE_INLINE void vs_store_trials(int32_t *out, vs a) {
    const __m256i signs = (__m256i)(a >> 15);
    _mm256_storeu_si256((void *)out, _mm256_unpacklo_epi16((__m256i)a, signs));
    _mm256_storeu_si256((void *)(out + 8), _mm256_unpackhi_epi16((__m256i)a, signs));
}

/* The exponent and seven bits of mantissa of 16 values, each plus `step`, as floats. */
FORCE_INLINE vs_unsigned float_tops(const int32_t *in, int step) {
    __m256i tops[2];
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const __m256i x = _mm256_permute4x64_epi64(load_repeated(in + 8 * i, 32), 0xD8);
        const __m256 as_float = _mm256_cvtepi32_ps(_mm256_add_epi32(x, _mm256_set1_epi32(step)));
        tops[i] = _mm256_srli_epi32(_mm256_castps_si256(as_float), 16);
    }
    return (vs_unsigned)_mm256_packus_epi32(tops[0], tops[1]);
}

/* A result's six low bytes follow from the mantissa of x, and its seventh from the exponent. */
FORCE_INLINE void byte_logs(vf of_w[], vf of_next[], const int32_t *w) {
    const vs_unsigned a = float_tops(w, 0), b = float_tops(w, 1);
    __m256i mantissas = _mm256_packus_epi16((__m256i)(a & 127), (__m256i)(b & 127));
    const __m256i exponents = _mm256_packus_epi16((__m256i)(a >> 7), (__m256i)(b >> 7));
    __m256i planes[8] = {[6] = _mm256_sub_epi8(_mm256_set1_epi8((char)0xC7), exponents),
                         [7] = _mm256_set1_epi8(0x40)};
    const uint8_t *table = tercel_log_bytes;
    __asm__ volatile("" : "+r"(table)); /* or the table is copied to the stack */
    UNROLL
    for (size_t part = 0; part < 128; part += 16, mantissas = less_16(mantissas)) {
        UNROLL
        for (size_t j = 0; j < 6; j++) {
            planes[j] |= look_up_16(table + 128 * j + part, mantissas);
            __asm__("" : "+x"(planes[j]));
        }
    }
    UNROLL
    for (size_t next = 0; next < 2; next++) {
        __m256i twos[4];
        UNROLL
        for (size_t j = 0; j < 4; j++) {
            twos[j] = next ? _mm256_unpackhi_epi8(planes[2 * j], planes[2 * j + 1])
                           : _mm256_unpacklo_epi8(planes[2 * j], planes[2 * j + 1]);
        }
        UNROLL
        for (size_t i = 0; i < 4; i += 2) {
            const __m256i low = i ? _mm256_unpackhi_epi16(twos[0], twos[1])
                                  : _mm256_unpacklo_epi16(twos[0], twos[1]);
            const __m256i high = i ? _mm256_unpackhi_epi16(twos[2], twos[3])
                                   : _mm256_unpacklo_epi16(twos[2], twos[3]);
            (next ? of_next : of_w)[i] = (vf)_mm256_unpacklo_epi32(low, high);
            (next ? of_next : of_w)[i + 1] = (vf)_mm256_unpackhi_epi32(low, high);
        }
    }
}

#endif
