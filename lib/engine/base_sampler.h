/* BaseSampler: z0 is the number of cumulative-table entries above a draw. All is secret. */
#ifndef TERCEL_ENGINE_BASE_SAMPLER_H
#define TERCEL_ENGINE_BASE_SAMPLER_H

#include "arch/contract.h"

/* TRIAL_VECTORS vectors of trials share each load of a table entry: at most 16 trials' worth. */
#if REPLACED(vw_splat_entry)
#define TRIAL_VECTORS 4
#else
#define TRIAL_VECTORS 1
ALWAYS_INLINE void keep_in_order(MAYBE_UNUSED vw *count) {}
ALWAYS_INLINE void vw_splat_entry(vw entry[3], const uint32_t *limbs) {
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        entry[i] = vw_splat(limbs[i]);
    }
}
#endif

#if !REPLACED(vw_step_if_less)
ALWAYS_INLINE vw vw_step_if_less(vw x, int step, vw a, vw b) {
    return step < 0 ? x + vw_less(a, b) : x - vw_less(a, b);
}
#endif

/* z0 for each lane, from the first twelve bytes of its trial: three words for each vector. */
#if REPLACED(base_sample)
#define base_samples(count, words, vectors, wide_draw) (*(count) = base_sample(words, wide_draw))
#else
/* Later entries have two 31-bit limbs, and the last have one. For those the draw is saturated to
 * as many limbs, so a sample takes 37 or 40 comparisons, not 54. */
ALWAYS_INLINE void base_samples(vw count[], const vw *words, size_t vectors, bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const uint32_t limb = 0x7FFFFFFF;
#if REPLACED(reloaded_table)
    __asm__ volatile("" : "+r"(table));
#endif
    const size_t two_limbs_from = wide_draw ? 8 : 6, one_limb_from = wide_draw ? 14 : 13;
    const vw zero = vw_splat(0);
    vw low[TRIAL_VECTORS], middle[TRIAL_VECTORS], high[TRIAL_VECTORS];
    UNROLL
    for (size_t v = 0; v < vectors; v++, words += 3) {
        count[v] = zero;
        if (wide_draw) {
            low[v] = words[0] >> 1;
            middle[v] = words[1] & limb;
            high[v] = words[1] >> 31 | (words[2] & 0xFFFF) << 1;
        } else {
            low[v] = words[0] & limb;
            middle[v] = (words[0] >> 31 | words[1] << 1) & limb;
            high[v] = words[1] >> 30 | (words[2] & 0xFF) << 2;
        }
    }
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        vw entry[3];
        vw_splat_entry(entry, table[i]);
        UNROLL
        for (size_t v = 0; v < vectors; v++) {
            if (i == two_limbs_from) {
                middle[v] |= vw_less(zero, high[v]) >> 1;
            } else if (i == one_limb_from) {
                low[v] |= vw_less(zero, middle[v]) >> 1;
            }
            /* Each limb takes the borrow from the one below. */
            vw top = low[v];
            if (i < one_limb_from) {
                top = vw_step_if_less(middle[v], -1, top, entry[0]);
            }
            if (i < two_limbs_from) {
                top = vw_step_if_less(high[v], -1, top, entry[1]);
            }
            count[v] = vw_step_if_less(count[v], 1, top,
                                       entry[i < two_limbs_from  ? 2
                                             : i < one_limb_from ? 1
                                                                 : 0]);
            keep_in_order(&count[v]);
        }
    }
}

ALWAYS_INLINE vw base_sample(const vw words[3], bool wide_draw) {
    vw count;
    base_samples(&count, words, 1, wide_draw);
    return count;
}
#endif

/* z = z0 + 1 if the trial's sign bit is set, and -z0 if not. */
ALWAYS_INLINE vw signed_sample(vw z0, const vw words[3], bool wide_draw) {
    vw sign = (wide_draw ? words[0] : words[2] >> 8) & 1;
    return (z0 ^ (sign - 1)) + 1;
}

#if !REPLACED(parse_trials)
ALWAYS_INLINE void parse_trials(int32_t *z, int32_t *z0, int32_t *w, const uint8_t *bytes,
                                size_t count, bool wide_draw) {
    for (size_t first = 0; first < count; first += (size_t)TRIAL_VECTORS * VW_LANES) {
        vw words[3 * TRIAL_VECTORS], size[TRIAL_VECTORS];
        UNROLL
        for (size_t v = 0; v < TRIAL_VECTORS; v++) {
            vw_load_strided(words + 3 * v, bytes + (first + v * VW_LANES) * TRIAL_BYTES,
                            TRIAL_BYTES);
        }
        base_samples(size, words, TRIAL_VECTORS, wide_draw);
        UNROLL
        for (size_t v = 0; v < TRIAL_VECTORS; v++) {
            const size_t i = first + v * VW_LANES;
            vw_store((uint32_t *)z + i, signed_sample(size[v], words + 3 * v, wide_draw));
            if (z0 != NULL) {
                vw_store((uint32_t *)z0 + i, size[v]);
                vw_store((uint32_t *)w + i, words[3 * v + 2] >> 16 & 0xFF);
            }
        }
    }
}
#endif

#endif
