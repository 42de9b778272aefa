/* The base sampler: z0 is the number of cumulative-table entries above a draw. All is secret. */
#ifndef TERCEL_MATH_KERNEL_BASE_SAMPLER_H
#define TERCEL_MATH_KERNEL_BASE_SAMPLER_H

#include "math/generator.h"
#include "tables/tables.h"

/* z0 for each lane, from the first twelve bytes of its trial. */
#ifndef base_sample
/* Entries from 8 on have two 31-bit limbs, and from 14 on one. For those the draw is saturated to
 * as many limbs, so a sample takes 36 comparisons, not 54. */
ALWAYS_INLINE vw base_sample(const vw words[3], bool wide_draw) {
    const uint32_t (*table)[3] = wide_draw ? tercel_rcdt_79 : tercel_rcdt_72;
    const uint32_t limb = 0x7FFFFFFF;
    const vw zero = vw_splat(0);
    vw low, middle, high, count = zero;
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
        if (i == 8) {
            middle |= vw_less(zero, high) >> 1;
        } else if (i == 14) {
            low |= vw_less(zero, middle) >> 1;
        }
        vw below = vw_less(low, vw_splat(table[i][0])); /* as a borrow, it is -1 */
        if (i < 14) {
            below = vw_less(middle + below, vw_splat(table[i][1]));
        }
        if (i < 8) {
            below = vw_less(high + below, vw_splat(table[i][2]));
        }
        count -= below;
    }
    return count;
}
#endif

/* z = z0 + 1 if the trial's sign bit is set, and -z0 if not. */
ALWAYS_INLINE vw signed_sample(vw z0, const vw words[3], bool wide_draw) {
    vw sign = (wide_draw ? words[0] : words[2] >> 8) & 1;
    return (z0 ^ (sign - 1)) + 1;
}

#endif
