/* The base sampler on a batch of trials, with the table held in registers. RV64 has no borrow
 * flag, so a draw is one 64-bit word and a short top part: 8 bits, or 15 for the wide draw. */
#ifndef TERCEL_ARCH_RV64_BASE_SAMPLER_H
#define TERCEL_ARCH_RV64_BASE_SAMPLER_H

#include "arch/contract.h"

/* The barrier keeps a comparison a value, which no compiler can branch on. */
ALWAYS_INLINE uint64_t is_below(uint64_t a, uint64_t b) { return hide64(a < b); }

/* Writes z alone: with one lane, nothing is speculated. */
ALWAYS_INLINE void parse_trials(int32_t *z, MAYBE_UNUSED int32_t *z0, MAYBE_UNUSED int32_t *w,
                                const uint8_t *bytes, size_t count, bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const size_t long_entries = wide_draw ? 7 : 5; /* those of more than 64 bits */
    uint64_t entry_low[18], entry_top[18];
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        const uint64_t middle = i < 14 ? table[i][1] : 0, high = i < 8 ? table[i][2] : 0;
        entry_low[i] = table[i][0] | middle << 31 | high << 62;
        entry_top[i] = high >> 2;
    }
    for (const int32_t *end = z + count; z != end; z++, bytes += TRIAL_BYTES) {
        uint64_t low = load_le64(bytes), top = bytes[8], sign = bytes[9], size = 0;
        if (wide_draw) {
            top |= sign << 8;
            sign = low;
            low = low >> 1 | top << 63;
            top >>= 1;
        }
        UNROLL
        for (size_t i = 0; i < long_entries; i++) {
            size += is_below(top, entry_top[i] + is_below(low, entry_low[i]));
        }
        low |= is_below(top, 1) - 1; /* above every short entry unless the top is 0 */
        UNROLL
        for (size_t i = long_entries; i < 18; i++) {
            size += is_below(low, entry_low[i]);
        }
        *z = (int32_t)((size ^ (hide64(sign & 1) - 1)) + 1);
    }
}

#endif
