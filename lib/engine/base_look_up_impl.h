/* BaseSampler on 16-bit lanes that can look a table up in registers. All is secret.
 *
 * No two entries have the same highest word in the same place. So comparing those words alone
 * counts k entries that are above the draw, and leaves only entry k in doubt. */
#ifndef TERCEL_ENGINE_BASE_LOOK_UP_IMPL_H
#define TERCEL_ENGINE_BASE_LOOK_UP_IMPL_H

#include "arch/contract.h"

/* z0 of the 80-bit draws with these words, from the lowest. */
FORCE_INLINE vs looked_up_sample(const vs draw[5], bool wide_draw) {
    /* How many entries have a word j. */
    static const uint8_t reaches[2][6] = {{18, 15, 13, 10, 5, 0}, {18, 16, 14, 11, 8, 0}};
    const uint8_t *reach = reaches[wide_draw];
    const int16_t *leading = (const int16_t *)tercel_rcdt_leading + 36 * wide_draw;
    const uint16_t *words = tercel_rcdt_words + 80 * wide_draw;
    __asm__ volatile("" : "+r"(leading), "+r"(words)); /* or the tables are copied to the stack */
    const vs bias = vs_splat(INT16_MIN);               /* makes signed comparisons unsigned */
    vs k = vs_splat(0), below = k;
    UNROLL
    for (size_t j = 0; j < 5; j++) {
        k &= draw[j] == 0;
        UNROLL
        for (size_t i = 0; i < 18; i++) {
            if (i >= reach[j + 1] && i < reach[j]) {
                k -= (draw[j] ^ bias) < vs_load_repeat(leading + 2 * i, 2);
            }
        }
    }
    /* No word of an entry is 0xFFFF, so it can take the borrow. Entries 16 and 17 are one word. */
    UNROLL
    for (size_t j = 0; j < 5; j++) {
        const vs word = vs_look_up(words + 16 * j, reach[j] <= 8 ? 8 : 16, k);
        below = (draw[j] ^ bias) < vs_sub(word ^ bias, below);
    }
    return k - below;
}

FORCE_INLINE void parse_trials(int32_t *z, int32_t *z0, int32_t *w, const uint8_t *bytes,
                               size_t count, bool wide_draw) {
    for (size_t i = 0; i < ROUND_UP(count, 16); i += VS_LANES) {
        vs words[6];
        vs_load_trials(words, bytes + i * TRIAL_BYTES);
        const vs sign = (wide_draw ? words[0] : words[4] >> 8) & 1;
        words[4] = wide_draw ? words[4] : words[4] & 0xFF;
        const vs size = looked_up_sample(words, wide_draw);
        vs_store_trials(z + i, (size ^ (sign - 1)) + 1);
        if (z0 != NULL) {
            vs_store_trials(z0 + i, size);
            vs_store_trials(w + i, words[5] & 0xFF);
        }
    }
}

#endif
