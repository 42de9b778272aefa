/* Parsing of public bytes with table look-ups. */
#ifndef TERCEL_ARCH_NEON_PARSING_IMPL_H
#define TERCEL_ARCH_NEON_PARSING_IMPL_H

#include "arch/vector/decoder_impl.h"

/* Writes the 16-bit lanes of a set, and perhaps others after them. */
FORCE_INLINE void store_packed(void *out, uint8x16_t lanes, size_t set) {
    vst1q_u8(out, vqtbl1q_u8(lanes, (uint8x16_t)vld1q_u64(tercel_packing_shuffles + 2 * set)));
}

/* For each eight lanes of two masks, the set of lanes in a byte; and then the four sizes. */
FORCE_INLINE uint64_t sets_and_sizes(uint8x16_t first, uint8x16_t second) {
    const uint8x16_t bits = (uint8x16_t)vdupq_n_u64(0x8040201008040201);
    uint8x16_t sets = vpaddq_u8(first & bits, second & bits);
    sets = vpaddq_u8(sets, sets);
    sets = vpaddq_u8(sets, sets);
    return ((uint64x2_t)vzip1q_u32((uint32x4_t)sets, (uint32x4_t)vcntq_u8(sets)))[0];
}

FORCE_INLINE uint16_t *append_four_sets(uint16_t *out, const uint8x16_t lanes[4],
                                        uint64_t summary) {
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        store_packed(out, lanes[i], (uint8_t)(summary >> 8 * i));
        out += (uint8_t)(summary >> 8 * (4 + i));
    }
    return out;
}

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const uint8x16_t as_read = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint8x16_t arrange = as_read ^ vdupq_n_u8(order == MSB_FIRST);
    const uint16x8_t limit = vdupq_n_u16(UNIFORM_LIMIT);
    uint16_t *next = (uint16_t *)out;
    UNROLL
    for (size_t word = 0; word < 16; word += 8) {
        uint8x16_t values[4], kept[4];
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            values[i] = vqtbl1q_u8((uint8x16_t)vld1q_u64(block + word + 2 * i), arrange);
            kept[i] = (uint8x16_t)vcltq_u16((uint16x8_t)values[i], limit);
        }
        next = append_four_sets(
            next, values, sets_and_sizes(vuzp1q_u8(kept[0], kept[1]), vuzp1q_u8(kept[2], kept[3])));
    }
    const uint8x8_t last = vtbl1_u8(vcreate_u8(block[16]), vget_low_u8(arrange));
    const uint16x4_t weights = {0x101, 0x102, 0x104, 0x108};
    const size_t summary = vaddv_u16(vclt_u16((uint16x4_t)last, vget_low_u16(limit)) & weights);
    vst1_u8((uint8_t *)next,
            vtbl1_u8(last, vcreate_u8(tercel_packing_shuffles[2 * (summary & 15)])));
    return (size_t)(next - (uint16_t *)out) + (summary >> 8);
}

FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  tercel_bit_order order) {
    const uint8x16_t spills = {BY_SPILL(1, 2, 3, 4, 5, 6, 7, 8)};
    const uint8x16_t bit = {0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120};
    uint8x16_t found[4], starts[2];
    UNROLL
    for (size_t i = 0; i < 2; i++, states += 16, in += 16) {
        const uint8x16_t spill = vqtbl1q_u8(spills, vld1q_u8(states) >> 1 & 15);
        const int8x16_t shift = order == MSB_FIRST ? (int8x16_t)spill : -(int8x16_t)spill;
        const uint8x16_t head =
            vshlq_u8(vld1q_u8(in), shift) |
            vshlq_u8(vld1q_u8(in + 1), order == MSB_FIRST ? shift - 8 : shift + 8);
        const uint8x16_t position = spill + (i == 0 ? bit : bit + 128);
        found[2 * i] = vzip1q_u8(position, head);
        found[2 * i + 1] = vzip2q_u8(position, head);
        starts[i] = vtstq_u8(spill, spill);
    }
    return append_four_sets(heads, found, sets_and_sizes(starts[0], starts[1]));
}

/* Eight fields from 14 bytes: each is gathered into a 32-bit lane and shifted down. Loads end with
 * their group, so that none passes the input; the first is moved up instead. */
KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    const bool big = order == MSB_FIRST;
    const uint8x16_t low = big ? (uint8x16_t){4, 3, 2, 2, 5, 4, 3, 3, 7, 6, 5, 5, 8, 7, 6, 6}
                               : (uint8x16_t){2, 3, 4, 4, 3, 4, 5, 5, 5, 6, 7, 7, 6, 7, 8, 8};
    const uint8x16_t high = vaddq_u8(low, vdupq_n_u8(7));
    const int32x4_t shifts = big ? (int32x4_t){-10, -4, -6, 0} : (int32x4_t){0, -6, -4, -10};
    uint16x8_t largest = vdupq_n_u16(0);
    uint8x16_t bytes = vextq_u8(vdupq_n_u8(0), vld1q_u8(in), 14);
    for (size_t i = 0;; bytes = vld1q_u8(in - 2)) {
        const uint32x4_t first = vshlq_u32((uint32x4_t)vqtbl1q_u8(bytes, low), shifts);
        const uint32x4_t second = vshlq_u32((uint32x4_t)vqtbl1q_u8(bytes, high), shifts);
        const uint16x8_t fields = vandq_u16(vuzp1q_u16((uint16x8_t)first, (uint16x8_t)second),
                                            vdupq_n_u16((1 << RESIDUE_BITS) - 1));
        largest = vmaxq_u16(largest, fields);
        vs_store(out + i, (vs)fields);
        in += RESIDUE_BITS;
        i += 8;
        if (i == n) {
            return vmaxvq_u16(largest) < Q;
        }
    }
}

#endif
