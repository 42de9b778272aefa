/* The parsers of public data, in forms that suit 32-bit registers and little flash. */
#ifndef TERCEL_ARCH_M4_PARSING_IMPL_H
#define TERCEL_ARCH_M4_PARSING_IMPL_H

#include "arch/contract.h"

KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    int16_t *next = out;
    const uint8_t *in = (const uint8_t *)block, *end = in + SHAKE_RATE;
    do {
        uint32_t pair = load_le32(in);
        if (order == MSB_FIRST) {
            __asm__("rev16 %0, %0" : "+r"(pair));
        }
        if ((pair & 0xFFFF) < UNIFORM_LIMIT) {
            *next++ = (int16_t)pair;
        }
        if (pair >> 16 < UNIFORM_LIMIT) {
            *next++ = (int16_t)(pair >> 16);
        }
    } while ((in += 4) != end);
    return (size_t)(next - out);
}

FORCE_INLINE uint32_t reverse_bits(uint32_t x) {
    __asm__("rbit %0, %0" : "+r"(x));
    return x;
}

/* At least 25 bits from `bit` on, the first at the top. Past the input there are zeros. */
FORCE_INLINE uint32_t bits_at(const uint8_t *in, size_t len, size_t bit, tercel_bit_order order) {
    uint32_t bytes = 0;
    if (UNLIKELY(bit / 8 + 4 > len)) {
        for (size_t at = len; at > bit / 8; at--) {
            bytes = bytes << 8 | in[at - 1];
        }
    } else {
        bytes = load_le32(in + bit / 8);
    }
    return (order == MSB_FIRST ? __builtin_bswap32(bytes) : reverse_bits(bytes)) << bit % 8;
}

KERNEL size_t decompress_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order) {
    size_t bit = 0;
    for (const int16_t *end = out + n; out != end; out++) {
        uint32_t window = bits_at(in, len, bit, order);
        /* A run of 16 zeros is over any limit. */
        uint32_t zeros = (uint32_t)__builtin_clz(window << 8 | 0x8000);
        uint32_t low = (order == MSB_FIRST ? window >> 24 : reverse_bits(window) >> 1) & 127;
        int32_t negative = (int32_t)window >> 31, size = (int32_t)(zeros << 7 | low);
        if (size > limit || size + negative < 0) {
            return 0;
        }
        *out = (int16_t)((size + negative) ^ negative);
        bit += 9 + zeros;
    }
    if (bit % 8 != 0 && bits_at(in, len, bit, order) >> (24 + bit % 8) != 0) {
        return 0;
    }
    return (bit + 7) / 8;
}

/* Two fields are 28 bits, which start at bit 0 or 4 of a byte: one word holds them. */
KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order) {
    const uint32_t over_q = (0x8000U - Q) * 0x10001U;
    uint32_t too_large = 0;
    for (const int16_t *end = out + n; out != end; out += 4, in += 7) {
        uint32_t first = load_le32(in), second = load_le32(in + 3);
        if (order == MSB_FIRST) {
            first = __builtin_bswap32(first);
            second = __builtin_bswap32(second);
            first = first >> 18 | first >> 4 << 16;
            second = (second >> 14 & 0x3FFF) | second << 16;
        } else {
            first = (first & 0x3FFF) | first >> 14 << 16;
            second = (second >> 4 & 0x3FFF) | second >> 18 << 16;
        }
        first &= 0x3FFF3FFF;
        second &= 0x3FFF3FFF;
        too_large |= (first + over_q) | (second + over_q);
        store_le32((uint8_t *)out, first);
        store_le32((uint8_t *)(out + 2), second);
    }
    return (too_large & 0x80008000U) == 0;
}

#endif
