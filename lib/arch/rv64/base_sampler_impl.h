/* The base sampler on a batch of trials, two at a time. RV64 has no borrow
 * flag, so a draw is one 64-bit word and a short top part: 8 bits, or 15 for the wide draw. */
#ifndef TERCEL_ARCH_RV64_BASE_SAMPLER_IMPL_H
#define TERCEL_ARCH_RV64_BASE_SAMPLER_IMPL_H

#include "arch/contract.h"

/* Sets pair[k] to `value` for two trials, side by side: an in-order core issues two independent
 * instructions a cycle. The barrier also keeps a comparison from becoming a branch. */
#define BOTH(pair, value) \
    do { \
        UNROLL for (size_t k = 0; k < 2; k++) { (pair)[k] = (value); } \
        __asm__ volatile("" : "+r"((pair)[0]), "+r"((pair)[1])); \
    } while (0)

/* Writes z alone: with one lane, nothing is speculated. */
FORCE_INLINE void parse_trials(int32_t *z, MAYBE_UNUSED int32_t *z0, MAYBE_UNUSED int32_t *w,
                               const uint8_t *bytes, size_t count, bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const size_t long_entries = wide_draw ? 7 : 5; /* those of more than 64 bits */
    volatile uint64_t entry_low[18]; /* too many for the registers: loaded six at a time */
    uint64_t entry_top[18];
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        const uint64_t middle = i < 14 ? table[i][1] : 0, high = i < 8 ? table[i][2] : 0;
        entry_low[i] = table[i][0] | middle << 31 | high << 62;
        entry_top[i] = high >> 2;
    }
    for (const int32_t *end = z + count; z < end; z += 2, bytes += 2 * TRIAL_BYTES) {
        /* Loads come in bursts, since what follows one waits for it. */
        uint64_t low[2], top[2], sign[2], size[2] = {0}, below[2], burst[5][2], entry[6];
        UNROLL
        for (size_t j = 0; j < 8; j++) {
            if (j % 5 == 0) {
                UNROLL
                for (size_t i = 0; i < 5; i++) {
                    BOTH(burst[i], bytes[k * TRIAL_BYTES + j + i]);
                }
            }
            BOTH(below, burst[j % 5][k] << 8 * j);
            BOTH(low, j == 0 ? below[k] : low[k] | below[k]);
        }
        BOTH(top, burst[3][k]);
        BOTH(sign, burst[4][k]);
        if (wide_draw) {
            BOTH(top, top[k] | sign[k] << 8);
            BOTH(sign, low[k]);
            BOTH(low, low[k] >> 1 | top[k] << 63);
            BOTH(top, top[k] >> 1);
        }
        UNROLL
        for (size_t i = 0; i < 18; i++) {
            if (i == long_entries) { /* above every short entry unless the top is 0 */
                BOTH(below, top[k] == 0);
                BOTH(below, below[k] - 1);
                BOTH(low, low[k] | below[k]);
            }
            if (i % 6 == 0) {
                UNROLL
                for (size_t j = 0; j < 6; j++) {
                    entry[j] = entry_low[i + j];
                }
            }
            BOTH(below, low[k] < entry[i % 6]);
            if (i < long_entries) {
                BOTH(below, entry_top[i] + below[k]);
                BOTH(below, top[k] < below[k]);
            }
            BOTH(size, size[k] + below[k]);
        }
        BOTH(sign, sign[k] & 1);
        BOTH(sign, sign[k] - 1);
        BOTH(size, size[k] ^ sign[k]);
        z[0] = (int32_t)(size[0] + 1);
        z[1] = (int32_t)(size[1] + 1);
    }
}

#endif
