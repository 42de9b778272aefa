/* Parsing of public bytes with byte shuffles. A shuffle's index of 16 or more gives 0. */
#ifndef TERCEL_ARCH_SIMD128_PARSING_IMPL_H
#define TERCEL_ARCH_SIMD128_PARSING_IMPL_H

#include "arch/contract.h"

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const v128_t arrange =
        wasm_i64x2_splat(order == MSB_FIRST ? 0x0607040502030001 : 0x0706050403020100);
    size_t kept = 0;
    for (size_t i = 0; i < SHAKE_RATE / 8; i++) {
        const v128_t values = wasm_i8x16_swizzle(wasm_v128_load64_zero(block + i), arrange);
        const uint32_t rejected =
            wasm_i16x8_bitmask(wasm_u16x8_ge(values, wasm_u16x8_splat(UNIFORM_LIMIT))) & 15;
        const v128_t packing = wasm_v128_load64_zero(tercel_compaction_shuffles + rejected);
        wasm_v128_store64_lane(out + kept, wasm_i8x16_swizzle(values, packing), 0);
        kept += 4 - (size_t)__builtin_popcount(rejected);
    }
    return kept;
}

/* Eight fields from 14 bytes. A field lies in three bytes: its lane takes the upper two and the
 * lowest, and products shift each into place. Loads end with their group, so that none passes the
 * input; the first is moved up instead. */
KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    const bool big = order == MSB_FIRST;
    const vs_unsigned starts = {2, 3, 5, 7, 9, 10, 12, 14};
    const v128_t upper = (v128_t)(starts * 0x0101 + (vs_unsigned)vs_splat(big ? 0x0001 : 0x0201));
    const v128_t lowest = (v128_t)(starts + (vs_unsigned)vs_splat(big ? 0x1002 : 0x1000));
    const vs_unsigned shifts = big ? (vs_unsigned){1, 64, 16, 4, 1, 64, 16, 4}
                                   : (vs_unsigned){256, 4, 16, 64, 256, 4, 16, 64};
    v128_t largest = wasm_i16x8_splat(0), bytes = wasm_v128_load(in);
    bytes = wasm_i16x8_shuffle(bytes, bytes, 0, 0, 1, 2, 3, 4, 5, 6);
    for (size_t i = 0;; bytes = wasm_v128_load(in - 2)) {
        const vs_unsigned joined = (vs_unsigned)wasm_i8x16_swizzle(bytes, upper) * shifts |
                                   (vs_unsigned)wasm_i8x16_swizzle(bytes, lowest) * shifts >> 8;
        const vs_unsigned fields = joined >> (big ? 2 : 0) & ((1 << RESIDUE_BITS) - 1);
        largest = wasm_i16x8_max(largest, (v128_t)fields);
        vs_store(out + i, (vs)fields);
        in += RESIDUE_BITS;
        i += VS_LANES;
        if (i == n) {
            return wasm_i16x8_all_true(wasm_i16x8_lt(largest, wasm_i16x8_splat(Q)));
        }
    }
}

#endif
