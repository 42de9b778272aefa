/* The base sampler as chains of subtractions with borrow, against table entries in scalar
 * registers. Trials are loaded as bytes, since misaligned vector elements may trap. */
#ifndef TERCEL_ARCH_RVV_BASE_SAMPLER_IMPL_H
#define TERCEL_ARCH_RVV_BASE_SAMPLER_IMPL_H

#include "arch/contract.h"

#define TRIALS_AT_ONCE (2 * VW_LANES)

FORCE_INLINE vuint16m1_t join_bytes(vuint8mf2_t low, vuint8mf2_t high) {
    return __riscv_vwmaccu(__riscv_vwaddu_vv(low, high, TRIALS_AT_ONCE), 0xFF, high,
                           TRIALS_AT_ONCE);
}

FORCE_INLINE vuint32m2_t join_halves(vuint16m1_t low, vuint16m1_t high) {
    return __riscv_vwmaccu(__riscv_vwaddu_vv(low, high, TRIALS_AT_ONCE), 0xFFFF, high,
                           TRIALS_AT_ONCE);
}

/* Bits `from` to `from` + 30 of high:low, for 0 < from < 32. */
FORCE_INLINE vuint32m2_t limb_across(vuint32m2_t low, vuint32m2_t high, size_t from) {
    const size_t vl = TRIALS_AT_ONCE;
    const vuint32m2_t both =
        __riscv_vor(__riscv_vsrl(low, from, vl), __riscv_vsll(high, 32 - from, vl), vl);
    return __riscv_vand(both, INT32_MAX, vl);
}

/* The number of entries above a draw of three 31-bit limbs. As in engine/base_sampler_impl.h, the
 * draw is saturated to fewer limbs for the entries that have fewer. */
FORCE_INLINE vuint32m2_t count_entries_above(vuint32m2_t low, vuint32m2_t middle, vuint32m2_t high,
                                             const uint32_t table[18][3]) {
    const size_t vl = TRIALS_AT_ONCE;
    vuint32m2_t count = __riscv_vmv_v_x_u32m2(0, vl);
    UNROLL
    for (size_t i = 0; i < 18; i++) {
        if (i == 8) {
            middle = __riscv_vmerge(middle, UINT32_MAX, __riscv_vmsne(high, 0, vl), vl);
        } else if (i == 14) {
            low = __riscv_vmerge(low, UINT32_MAX, __riscv_vmsne(middle, 0, vl), vl);
        }
        vbool16_t below = __riscv_vmsbc(low, table[i][0], vl);
        if (i < 14) {
            below = __riscv_vmsbc(middle, table[i][1], below, vl);
        }
        if (i < 8) {
            below = __riscv_vmsbc(high, table[i][2], below, vl);
        }
        count = __riscv_vadc(count, 0, below, vl);
    }
    return count;
}

FORCE_INLINE void parse_trials(int32_t *z, int32_t *z0, int32_t *w, const uint8_t *bytes,
                               size_t count, bool wide_draw) {
    const size_t vl = TRIALS_AT_ONCE;
    for (size_t i = 0; i < count; i += vl, bytes += vl * TRIAL_BYTES) {
        const vuint8mf2x8_t head = __riscv_vlsseg8e8_v_u8mf2x8(bytes, TRIAL_BYTES, vl);
        const vuint8mf2x3_t tail = __riscv_vlsseg3e8_v_u8mf2x3(bytes + 8, TRIAL_BYTES, vl);
#define HALF(from, j) join_bytes(__riscv_vget_u8mf2(from, j), __riscv_vget_u8mf2(from, (j) + 1))
        const vuint32m2_t first = join_halves(HALF(head, 0), HALF(head, 2));
        const vuint32m2_t second = join_halves(HALF(head, 4), HALF(head, 6));
        vuint32m2_t size, sign;
        if (wide_draw) {
            const vuint32m2_t high = limb_across(second, __riscv_vzext_vf2(HALF(tail, 0), vl), 31);
            size = count_entries_above(__riscv_vsrl(first, 1, vl),
                                       __riscv_vand(second, INT32_MAX, vl), high, tercel_rcdt_79);
            sign = first;
        } else {
            const vuint32m2_t third = __riscv_vzext_vf4(__riscv_vget_u8mf2(tail, 0), vl);
            size = count_entries_above(__riscv_vand(first, INT32_MAX, vl),
                                       limb_across(first, second, 31),
                                       limb_across(second, third, 30), tercel_rcdt_72);
            sign = __riscv_vzext_vf4(__riscv_vget_u8mf2(tail, 1), vl);
        }
#undef HALF
        const vuint32m2_t flip = __riscv_vsub(__riscv_vand(sign, 1, vl), 1, vl);
        __riscv_vse32((uint32_t *)z + i, __riscv_vadd(__riscv_vxor(size, flip, vl), 1, vl), vl);
        if (z0 != NULL) {
            __riscv_vse32((uint32_t *)z0 + i, size, vl);
            __riscv_vse32((uint32_t *)w + i, __riscv_vzext_vf4(__riscv_vget_u8mf2(tail, 2), vl),
                          vl);
        }
    }
}

#endif
