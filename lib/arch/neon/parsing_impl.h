/* Parsing of public bytes with table look-ups. */
#ifndef TERCEL_ARCH_NEON_PARSING_IMPL_H
#define TERCEL_ARCH_NEON_PARSING_IMPL_H

#include "arch/contract.h"

/* 64 for 0, which the builtin leaves undefined. */
FORCE_INLINE unsigned leading_zeros(uint64_t x) {
    __asm__("clz %0, %1" : "=r"(x) : "r"(x));
    return (unsigned)x;
}

FORCE_INLINE uint64_t reverse_bits(uint64_t x) {
    __asm__("rbit %0, %1" : "=r"(x) : "r"(x));
    return x;
}

FORCE_INLINE unsigned trailing_zeros(uint64_t x) { return leading_zeros(reverse_bits(x)); }

/* One sum across the lanes gives the set of rejected values, and above it the bytes kept. */
KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const uint8x8_t arrange =
        vcreate_u8(order == MSB_FIRST ? 0x0607040502030001 : 0x0706050403020100);
    const uint16x4_t if_rejected = {1, 2, 4, 8}, if_kept = vdup_n_u16(sizeof *out << 4);
    uint8_t *next = (uint8_t *)out;
    UNROLL
    for (size_t i = 0; i < SHAKE_RATE / 8; i++) {
        const uint8x8_t values = vtbl1_u8(vcreate_u8(block[i]), arrange);
        const uint16x4_t kept = vclt_u16((uint16x4_t)values, vdup_n_u16(UNIFORM_LIMIT));
        const size_t summary = vaddv_u16(vbsl_u16(kept, if_kept, if_rejected));
        vst1_u8(next, vtbl1_u8(values, vcreate_u8(tercel_compaction_shuffles[summary & 15])));
        next += summary >> 4;
    }
    return (size_t)(next - (uint8_t *)out) / sizeof *out;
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
