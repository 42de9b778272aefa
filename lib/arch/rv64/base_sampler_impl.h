/* The base sampler. RV64 has no borrow flag, so a draw is one 64-bit word and a short top part: 8
 * bits, or 15 for the wide draw. */
#ifndef TERCEL_ARCH_RV64_BASE_SAMPLER_IMPL_H
#define TERCEL_ARCH_RV64_BASE_SAMPLER_IMPL_H

#include "arch/contract.h"

/* Two counts run side by side, since an in-order core issues two independent instructions a cycle.
 * The barriers keep a comparison from becoming a branch, and the loads from all coming first. */
FORCE_INLINE uint32_t base_sample(const uint32_t words[3], bool wide_draw) {
    const uint64_t (*table)[2] = tercel_rcdt_words[wide_draw];
    const size_t long_entries = wide_draw ? 7 : 5; /* those of more than 64 bits */
    uint64_t low = (uint64_t)words[1] << 32 | words[0], top = words[2] & 0xFF, counts[2] = {0, 0};
    if (wide_draw) {
        low = low >> 1 | (uint64_t)words[2] << 63;
        top = (words[2] & 0xFFFF) >> 1;
    }
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        if (i == long_entries) { /* above every short entry unless the top is 0 */
            low |= hide64(top == 0) - 1;
        }
        uint64_t below = hide64(low < table[i][0]);
        if (i < long_entries) {
            below = hide64(top < table[i][1] + below);
        }
        counts[i % 2] = pin64(counts[i % 2] + below);
    }
    return (uint32_t)(counts[0] + counts[1]);
}

#endif
