/* BaseSampler: z0 is the number of cumulative-table entries above a draw. A trial's *candidate* is
 * z - 1: z0 if its sign bit is set, and the complement of z0 if not. All is secret. */
#ifndef TERCEL_SAMPLER_BASE_SAMPLER_IMPL_H
#define TERCEL_SAMPLER_BASE_SAMPLER_IMPL_H

#include "arch/contract.h"
#include "sampler/tables.h"

/* Later entries have two 31-bit limbs, and the last have one. For those the draw is saturated to as
 * many limbs, so a sample takes 37 or 40 comparisons, not 54. */
#ifndef OWN_base_sample
FORCE_INLINE uint32_t base_sample(const uint32_t words[3], bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const uint32_t limb = 0x7FFFFFFF;
    const size_t two_limbs_from = wide_draw ? 8 : 6, one_limb_from = wide_draw ? 14 : 13;
    uint32_t count = 0, low, middle, high;
    if (wide_draw) {
        low = words[0] >> 1;
        middle = words[1] & limb;
        high = words[1] >> 31 | (words[2] & 0xFFFF) << 1;
    } else {
        low = words[0] & limb;
        middle = (words[0] >> 31 | words[1] << 1) & limb;
        high = words[1] >> 30 | (words[2] & 0xFF) << 2;
    }
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        if (i == two_limbs_from) {
            middle |= sign_mask(0 - high) >> 1;
        } else if (i == one_limb_from) {
            low |= sign_mask(0 - middle) >> 1;
        }
        /* Each limb takes the borrow from the one below. */
        uint32_t borrow = sign_mask(low - table[i][0]);
        if (i < one_limb_from) {
            borrow = sign_mask(middle + borrow - table[i][1]);
        }
        if (i < two_limbs_from) {
            borrow = sign_mask(high + borrow - table[i][2]);
        }
        count -= borrow;
    }
    return count;
}
#endif

/* From the first twelve bytes of a trial. On RV64 a call would cost a fifth of it. */
#if defined(OWN_base_sample) && SIZE_MAX > UINT32_MAX
FORCE_INLINE
#else
OUT_OF_LINE
#endif
int32_t exact_candidate(const uint32_t words[3], bool wide_draw) {
    const uint32_t sign = (wide_draw ? words[0] : words[2] >> 8) & 1;
    return (int32_t)((wide_draw ? base_sample(words, true) : base_sample(words, false)) ^
                     (sign - 1));
}

/* Added to z0 where the vector sampler cannot tell it. */
#define CANDIDATE_IN_DOUBT 64

#ifdef VECTOR_BYTES

/* How many of the 13 entries have a nonzero byte j or higher, in their top 40 bits. */
static const uint8_t entries_reaching[6] = {13, 11, 10, 8, 5, 0};

#ifndef OWN_vb_look_up
FORCE_INLINE vb vb_look_up(const int8_t table[16], size_t len, vb index) {
    vb found = vb_splat(INT8_MIN);
    UNROLL
    for (size_t i = 0; i < len; i++) {
        found ^= (index == (int8_t)i) & (int8_t)(table[i] ^ INT8_MIN);
    }
    return found;
}
#endif

/* The candidates of the draws that start at each byte of a vector. Only their top 40 bits are read,
 * where Falcon's and FN-DSA's tables agree, so byte j of all of them is one unaligned load.
 *
 * No two entries have the same leading byte in the same place. So comparing those bytes alone
 * counts k entries that are above the draw, and leaves only entry k to compare in full. Bytes are
 * held less 128, which makes signed comparisons unsigned. */
FORCE_INLINE vb candidates_at(const uint8_t *bytes, const tercel_rcdt_bytes *table,
                              bool wide_draw) {
    vb draw[5], k = vb_splat(0), below = k, equal = ~k;
    UNROLL
    for (size_t j = 0; j < 5; j++) {
        const vb plain = vb_load(bytes + 4 + wide_draw + j);
        k &= plain == 0;
        draw[j] = plain ^ INT8_MIN;
        UNROLL
        for (size_t i = entries_reaching[j + 1]; i < entries_reaching[j]; i++) {
            k -= draw[j] < (vb)vw_splat(table->leading[i]);
        }
    }
    UNROLL
    for (size_t j = 0; j < 5; j++) {
        const vb entry = vb_look_up(table->planes[j], entries_reaching[j], k);
        const vb same = draw[j] == entry;
        below = (draw[j] < entry) | (same & below);
        equal &= same;
    }
    const vb sign = vb_load(bytes + (wide_draw ? 0 : 9)) & 1;
    return ((k - below) | (equal & CANDIDATE_IN_DOUBT)) ^ (sign - 1);
}

/* For `count` positions, a multiple of 64. It reads 9 bytes more. */
OUT_OF_LINE void candidates_at_every_byte(uint8_t *out, const uint8_t *bytes, size_t count,
                                          bool wide_draw) {
    for (size_t i = 0; i < count; i += VECTOR_BYTES) {
        const tercel_rcdt_bytes *table = &tercel_rcdt_top;
        PIN_IN_REGISTER("+r", table); /* or the table is copied to the stack */
        const vb found = candidates_at(bytes + i, table, wide_draw);
        COPY_FIXED(out + i, &found, sizeof found);
    }
}

#endif

#endif
