/* Unpacking of a public key's 14-bit fields. */
#ifndef TERCEL_RING_RESIDUES_IMPL_H
#define TERCEL_RING_RESIDUES_IMPL_H

#include "arch/contract.h"
#include "ring/fields.h"

#ifndef OWN_unpack_residues
/* Spreads four fields over the 16-bit lanes of a word. Adding 2^15 - q then sets a lane's top bit
 * if it is out of range. */
FORCE_INLINE bool unpack_residues_in_order(int16_t *out, const uint8_t *in, size_t n,
                                           tercel_bit_order order) {
    const uint64_t each_lane = 0x0001000100010001U;
    const uint8_t *end = in + n * RESIDUE_BITS / 8;
    uint64_t too_large = 0;
    /*@ eva: loop unroll 256; */
    for (size_t i = 0; i < n; i += 4, in += 4 * RESIDUE_BITS / 8) {
        uint64_t group = load_group(in, end, order), lanes = 0;
        UNROLL
        /*@ eva: loop unroll 4; */
        for (size_t k = 0; k < 4; k++) {
            uint64_t field = field_at_top(group, k, RESIDUE_BITS, order) >> (64 - RESIDUE_BITS);
            lanes |= field << 16 * (HOST_IS_LITTLE_ENDIAN ? k : 3 - k);
        }
        too_large |= lanes + (0x8000 - Q) * each_lane;
        COPY_FIXED(out + i, &lanes, sizeof lanes);
    }
    return (too_large & 0x8000 * each_lane) == 0;
}

KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    return order == MSB_FIRST ? unpack_residues_in_order(out, in, n, MSB_FIRST)
                              : unpack_residues_in_order(out, in, n, LSB_FIRST);
}
#endif

#endif
