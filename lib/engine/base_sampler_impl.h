/* BaseSampler: z0 is the number of cumulative-table entries above a draw. All is secret. */
#ifndef TERCEL_ENGINE_BASE_SAMPLER_IMPL_H
#define TERCEL_ENGINE_BASE_SAMPLER_IMPL_H

#include "arch/contract.h"

/* z0 for each lane, from the first twelve bytes of its trial. Later entries have two 31-bit limbs,
 * and the last have one. For those the draw is saturated to as many limbs, so a sample takes 37 or
 * 40 comparisons, not 54. */
#ifndef OWN_base_sample
FORCE_INLINE vw base_sample(const vw words[3], bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const uint32_t limb = 0x7FFFFFFF;
    const size_t two_limbs_from = wide_draw ? 8 : 6, one_limb_from = wide_draw ? 14 : 13;
    const vw zero = vw_splat(0);
    vw count = zero, low, middle, high;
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
            middle |= vw_less(zero, high) >> 1;
        } else if (i == one_limb_from) {
            low |= vw_less(zero, middle) >> 1;
        }
        /* Each limb takes the borrow from the one below. */
        vw borrow = vw_less(low, vw_splat(table[i][0]));
        if (i < one_limb_from) {
            borrow = vw_less(middle + borrow, vw_splat(table[i][1]));
        }
        if (i < two_limbs_from) {
            borrow = vw_less(high + borrow, vw_splat(table[i][2]));
        }
        count -= borrow;
    }
    return count;
}
#endif

/* z = z0 + 1 if the trial's sign bit is set, and -z0 if not. */
FORCE_INLINE vw signed_sample(vw z0, const vw words[3], bool wide_draw) {
    vw sign = (wide_draw ? words[0] : words[2] >> 8) & 1;
    return (z0 ^ (sign - 1)) + 1;
}

#ifdef OWN_vs_look_up
#include "engine/base_look_up_impl.h"
#elif !defined(OWN_parse_trials)
FORCE_INLINE void parse_trials(int32_t *z, int32_t *z0, int32_t *w, const uint8_t *bytes,
                               size_t count, bool wide_draw) {
    for (size_t i = 0; i < count; i += VW_LANES) {
        vw words[3];
        vw_load_strided(words, bytes + i * TRIAL_BYTES, TRIAL_BYTES);
        const vw size = base_sample(words, wide_draw);
        vw_store((uint32_t *)z + i, signed_sample(size, words, wide_draw));
        if (z0 != NULL) {
            vw_store((uint32_t *)z0 + i, size);
            vw_store((uint32_t *)w + i, words[2] >> 16 & 0xFF);
        }
    }
}
#endif

#endif
