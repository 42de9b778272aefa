/* Look-ups by secret indices, with TBL on tables that are loaded whole. */
#ifndef TERCEL_ARCH_NEON_LOOK_UP_IMPL_H
#define TERCEL_ARCH_NEON_LOOK_UP_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vs vs_look_up(const uint16_t *table, size_t len, vs index) {
    const uint8x16_t bytes = (uint8x16_t)(index * 0x202 + 0x100);
    return (vs)(len == 8 ? vqtbl1q_u8(vld1q_u8((const uint8_t *)table), bytes)
                         : vqtbl2q_u8(vld1q_u8_x2((const uint8_t *)table), bytes));
}

/* Three rounds of unzipping transpose eight rows. */
FORCE_INLINE void vs_load_trials(vs words[6], const uint8_t *trials) {
    vs rows[4][8];
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        rows[0][i] = (vs)vld1q_u8(trials + i * TRIAL_BYTES);
    }
    UNROLL
    for (size_t step = 0; step < 12; step++) {
        const size_t round = step / 4, i = step % 4;
        rows[round + 1][i] = vuzp1q_s16(rows[round][2 * i], rows[round][2 * i + 1]);
        rows[round + 1][i + 4] = vuzp2q_s16(rows[round][2 * i], rows[round][2 * i + 1]);
    }
    UNROLL
    for (size_t j = 0; j < 6; j++) {
        words[j] = rows[3][j];
    }
}

FORCE_INLINE void vs_store_trials(int32_t *out, vs a) {
    vst1q_s32(out, vmovl_s16(vget_low_s16(a)));
    vst1q_s32(out + 4, vmovl_high_s16(a));
}

/* Sixteen floats from their eight bytes. */
FORCE_INLINE void zip_planes(vf out[8], const uint8x16_t planes[8]) {
    UNROLL
    for (size_t half = 0; half < 8; half += 4) {
        uint16x8_t twos[4];
        UNROLL
        for (size_t j = 0; j < 4; j++) {
            twos[j] = (uint16x8_t)(half ? vzip2q_u8(planes[2 * j], planes[2 * j + 1])
                                        : vzip1q_u8(planes[2 * j], planes[2 * j + 1]));
        }
        const uint16x8x2_t low = vzipq_u16(twos[0], twos[1]), high = vzipq_u16(twos[2], twos[3]);
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            out[half + 2 * i] = (vf)vzip1q_u32((vw)low.val[i], (vw)high.val[i]);
            out[half + 2 * i + 1] = (vf)vzip2q_u32((vw)low.val[i], (vw)high.val[i]);
        }
    }
}

/* A result's six low bytes follow from x shifted up to 128 or more, and its seventh from the shift.
 * As a byte, 256 is 0 too. Either 0 takes entry 0, and differs only in its seventh byte. */
FORCE_INLINE void byte_logs(vf of_w[], vf of_next[], const int32_t *w) {
    const uint16x8_t first = vuzp1q_u16((uint16x8_t)vld1q_s32(w), (uint16x8_t)vld1q_s32(w + 4));
    const uint16x8_t last = vuzp1q_u16((uint16x8_t)vld1q_s32(w + 8), (uint16x8_t)vld1q_s32(w + 12));
    const uint8x16_t bytes = vuzp1q_u8((uint8x16_t)first, (uint8x16_t)last);
    uint8x16_t planes[2][8], index[2];
    UNROLL
    for (uint8_t next = 0; next < 2; next++) {
        const uint8x16_t x = bytes + next, zeros = vclzq_u8(x);
        index[next] = vshlq_u8(x, (int8x16_t)zeros) & 127;
        planes[next][6] = vbslq_u8(vceqzq_u8(x), vdupq_n_u8(next ? 0x40 : 0xC7), zeros + 0x41);
        planes[next][7] = vdupq_n_u8(0x40);
    }
    const uint8_t *table = tercel_log_bytes;
    UNROLL
    for (size_t j = 0; j < 6; j++, table += 128) {
        __asm__ volatile("" : "+r"(table)); /* or the table is copied to the stack */
        const uint8x16x4_t low = vld1q_u8_x4(table), high = vld1q_u8_x4(table + 64);
        UNROLL
        for (size_t next = 0; next < 2; next++) {
            planes[next][j] = vqtbx4q_u8(vqtbl4q_u8(low, index[next]), high, index[next] - 64);
            __asm__ volatile("" : "+w"(planes[next][j]));
        }
    }
    zip_planes(of_w, planes[0]);
    zip_planes(of_next, planes[1]);
}

#endif
