/* The layer's 16-bit lanes. The wider types are the portable ones. */
#ifndef TERCEL_ARCH_M4_INTEGER_IMPL_H
#define TERCEL_ARCH_M4_INTEGER_IMPL_H

#include "arch/contract.h"

#define INSTRUCTION_2(name, text) \
    FORCE_INLINE uint32_t name(uint32_t a, uint32_t b) { \
        uint32_t result; \
        __asm__("" text : "=r"(result) : "r"(a), "r"(b)); \
        return result; \
    }

INSTRUCTION_2(vs_add, "sadd16 %0, %1, %2")
INSTRUCTION_2(vs_sub, "ssub16 %0, %1, %2")
INSTRUCTION_2(vs_dot, "smuad %0, %1, %2")
INSTRUCTION_2(low_halves, "pkhbt %0, %1, %2, lsl #16")
INSTRUCTION_2(high_halves, "pkhtb %0, %2, %1, asr #16")
INSTRUCTION_2(low_product, "smulbb %0, %1, %2")
INSTRUCTION_2(high_product, "smultt %0, %1, %2")
INSTRUCTION_2(word_by_low, "smulwb %0, %1, %2")
INSTRUCTION_2(word_by_high, "smulwt %0, %1, %2")

/* addend + low_product(a, b) */
FORCE_INLINE uint32_t add_low_product(uint32_t addend, uint32_t a, uint32_t b) {
    uint32_t result;
    __asm__("smlabb %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(addend));
    return result;
}

FORCE_INLINE vs vs_splat(int16_t x) { return (uint16_t)x * 0x10001U; }
FORCE_INLINE vs vs_load(const int16_t *in) { return load_le32((const uint8_t *)in); }
FORCE_INLINE vs vs_load_i8(const int8_t *in) { return low_halves((vs)in[0], (vs)in[1]); }
FORCE_INLINE void vs_store(int16_t *out, vs a) { store_le32((uint8_t *)out, a); }
FORCE_INLINE vs vs_and(vs a, vs b) { return a & b; }
FORCE_INLINE vs vs_or(vs a, vs b) { return a | b; }
FORCE_INLINE vs vs_xor(vs a, vs b) { return a ^ b; }
FORCE_INLINE uint32_t vs_any_negative(vs a) { return (a | a >> 16) & 0x8000U; }

FORCE_INLINE vs vs_load_repeat(const int16_t *in, size_t count) {
    return count == 1 ? vs_splat(*in) : vs_load(in);
}

FORCE_INLINE vs vs_shift_left(vs a, unsigned count) {
    return a << count & vs_splat((int16_t)(0xFFFFU << count));
}

FORCE_INLINE vs vs_shift_right(vs a, unsigned count) {
    return low_halves((vs)((int16_t)a >> count), (vs)((int32_t)a >> (16 + count)));
}

FORCE_INLINE vs vs_mul_low(vs a, vs b) { return low_halves(a * b, high_product(a, b)); }
FORCE_INLINE vs vs_mul_high(vs a, vs b) {
    return high_halves(low_product(a, b), high_product(a, b));
}

FORCE_INLINE void vs_zip(vs *a, vs *b) {
    vs low = low_halves(*a, *b);
    *b = high_halves(*a, *b);
    *a = low;
}

FORCE_INLINE void vs_unzip(vs *a, vs *b) { vs_zip(a, b); }

/* Plantard's product with one, as in ntt.S: centred for any a. */
FORCE_INLINE vs vs_reduce(vs a) {
    const uint32_t times_one = 349497;
    return high_halves(add_low_product(2 * Q, word_by_low(times_one, a), Q),
                       add_low_product(2 * Q, word_by_high(times_one, a), Q));
}

FORCE_INLINE vs vs_montgomery_by(vs a, vs b, vs b_twisted) {
    return high_halves(add_low_product(low_product(a, b), a * b_twisted, -Q),
                       add_low_product(high_product(a, b), high_product(a, b_twisted), -Q));
}

#endif
