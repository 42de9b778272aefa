/* Parsing of public bytes with segment loads and vcompress, at the CPU's whole VLEN. */
#ifndef TERCEL_ARCH_RVV_PARSING_IMPL_H
#define TERCEL_ARCH_RVV_PARSING_IMPL_H

#include "arch/contract.h"

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    size_t kept = 0;
    for (size_t i = 0, vl; i < SHAKE_RATE / 2; i += vl) {
        vl = __riscv_vsetvl_e16m1(SHAKE_RATE / 2 - i);
        vuint16m1_t values = __riscv_vle16_v_u16m1((const uint16_t *)block + i, vl);
        if (order == MSB_FIRST) {
            values = __riscv_vor(__riscv_vsll(values, 8, vl), __riscv_vsrl(values, 8, vl), vl);
        }
        const vbool16_t small = __riscv_vmsltu(values, UNIFORM_LIMIT, vl);
        __riscv_vse16((uint16_t *)out + kept, __riscv_vcompress(values, small, vl), vl);
        kept += __riscv_vcpop(small, vl);
    }
    return kept;
}

/* The part of field `field` that is in byte `byte` of its group of seven, moved into place. */
FORCE_INLINE vuint16m1_t field_part(vuint8mf2_t bytes, int byte, int field, tercel_bit_order order,
                                    size_t vl) {
    const int offset = 8 * byte - RESIDUE_BITS * field;
    const int up = order == MSB_FIRST ? RESIDUE_BITS - 8 - offset : offset;
    const vuint16m1_t part = __riscv_vzext_vf2(bytes, vl);
    return up > 0   ? __riscv_vsll(part, (size_t)up, vl)
           : up < 0 ? __riscv_vsrl(part, (size_t)-up, vl)
                    : part;
}

/* Each lane takes a group of seven bytes to its four fields. */
FORCE_INLINE bool unpack_groups(int16_t *out, const uint8_t *in, size_t groups,
                                tercel_bit_order order) {
    size_t too_large = 0;
    for (size_t vl; groups > 0; groups -= vl, in += 7 * vl, out += 4 * vl) {
        vl = __riscv_vsetvl_e16m1(groups);
        const vuint8mf2x7_t bytes = __riscv_vlseg7e8_v_u8mf2x7(in, vl);
#define PART(byte, field) field_part(__riscv_vget_u8mf2(bytes, byte), byte, field, order, vl)
#define BOTH(a, b) __riscv_vor(a, b, vl)
#define FIELD(a, b) __riscv_vand(BOTH(a, b), (1 << RESIDUE_BITS) - 1, vl)
        const vuint16m1_t a = FIELD(PART(0, 0), PART(1, 0));
        const vuint16m1_t b = FIELD(PART(1, 1), BOTH(PART(2, 1), PART(3, 1)));
        const vuint16m1_t c = FIELD(PART(3, 2), BOTH(PART(4, 2), PART(5, 2)));
        const vuint16m1_t d = FIELD(PART(5, 3), PART(6, 3));
#undef PART
#undef BOTH
#undef FIELD
        const vuint16m1_t largest =
            __riscv_vmaxu(__riscv_vmaxu(a, b, vl), __riscv_vmaxu(c, d, vl), vl);
        too_large += __riscv_vcpop(__riscv_vmsgeu(largest, Q, vl), vl);
        __riscv_vsseg4e16((uint16_t *)out, __riscv_vcreate_v_u16m1x4(a, b, c, d), vl);
    }
    return too_large == 0;
}

KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    return order == MSB_FIRST ? unpack_groups(out, in, n / 4, MSB_FIRST)
                              : unpack_groups(out, in, n / 4, LSB_FIRST);
}

#endif
