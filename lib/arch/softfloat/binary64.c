#include "arch/softfloat/binary64.h"

#include "base/secret.h"

#ifndef TERCEL_VERIFY_ONLY

#define HIDDEN_BIT ((uint64_t)1 << 52)
#define BIAS 1023

/* ---- Words ---- */

/* All ones if x's top bit is set, else zero. */
FORCE_INLINE uint64_t top_mask(uint64_t x) {
#if SIZE_MAX > UINT32_MAX
    return hide64(0 - (x >> 63));
#else
    const uint32_t mask = sign_mask((uint32_t)(x >> 32));
    return (uint64_t)mask << 32 | mask;
#endif
}

FORCE_INLINE uint64_t nonzero_mask(uint64_t x) { return top_mask(x | (0 - x)); }

FORCE_INLINE uint64_t pick(uint64_t mask, uint64_t if_set, uint64_t if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
}

/* The counterpart of shift_right_secret. */
FORCE_INLINE uint64_t shift_left_secret(uint64_t x, uint32_t count) {
#if SIZE_MAX > UINT32_MAX
    return x << count;
#else
    x = pick(top_mask((uint64_t)count << 58), x << 32, x);
    uint32_t low = (uint32_t)x, high = (uint32_t)(x >> 32), near = count & 31;
    return (uint64_t)(high << near | low >> 1 >> (31 - near)) << 32 | low << near;
#endif
}

/* The bits that a right shift drops, at the top of a word. */
FORCE_INLINE uint64_t dropped_bits(uint64_t x, uint32_t count) {
    return shift_left_secret(x << 1, 63 - count);
}

/* min(count, 63), for count < 2^31. */
FORCE_INLINE uint32_t clamp_count(uint32_t count) { return (count | sign_mask(63 - count)) & 63; }

/* a * b = high * 2^64 + low. */
FORCE_INLINE uint64_t multiply_wide(uint64_t *low, uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    *low = (uint64_t)product;
    return (uint64_t)(product >> 64);
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t bottom = a0 * b0;
    uint64_t left = a1 * b0 + (bottom >> 32);
    uint64_t right = a0 * b1 + (uint32_t)left;
    *low = right << 32 | (uint32_t)bottom;
    return a1 * b1 + (left >> 32) + (right >> 32);
#endif
}

/* ---- Packing. A finite float is significand * 2^(exponent - BIAS - 52). ---- */

FORCE_INLINE int32_t exponent_of(uint64_t a) { return (int32_t)(a >> 52) & 0x7FF; }

/* In [2^52, 2^53), or 0. */
FORCE_INLINE uint64_t significand_of(uint64_t a) {
    return ((a & (HIDDEN_BIT - 1)) | HIDDEN_BIT) & top_mask(0 - (uint64_t)exponent_of(a));
}

/* Rounds m * 2^(exponent - BIAS - 62), for m in [2^62, 2^63) or 0. An inexact m has a low bit set,
 * below the rounding position, so that it never looks like a tie. The hidden bit, and a carry out
 * of the rounding, add themselves to the exponent field. */
FORCE_INLINE uint64_t pack(uint64_t sign, int32_t exponent, uint64_t m) {
    uint64_t rounded = (m + 0x1FF + (m >> 10 & 1)) >> 10;
    uint64_t field = (uint64_t)((int64_t)exponent - 1);
    return sign | (((field << 52) + rounded) & top_mask(m << 1 & ~field));
}

/* The same for any m < 2^63: a binary search on 32-bit words finds the leading bit. */
static uint64_t normalise_and_pack(uint64_t sign, int32_t exponent, uint64_t m) {
    uint32_t high = (uint32_t)(m >> 31);
    uint32_t empty = (uint32_t)top_mask((uint64_t)high - 1);
    uint32_t word = high | (empty & (uint32_t)m << 1), zeros = empty & 32;
    UNROLL
    for (uint32_t step = 16; step > 0; step /= 2) {
        uint32_t count = step & sign_mask((word >> (32 - step)) - 1);
        word <<= count;
        zeros += count;
    }
    return pack(sign, exponent - (int32_t)zeros, shift_left_secret(m, zeros));
}

/* ---- Arithmetic ---- */

uint64_t tercel_soft_add(uint64_t a, uint64_t b) {
    uint64_t swap = (a ^ b) & top_mask((a & ~SOFT_SIGN_BIT) - (b & ~SOFT_SIGN_BIT));
    uint64_t large = a ^ swap, small = b ^ swap;

    /* Nine guard bits. Bits are dropped only when the exponents differ by more than that, and then
     * the sum needs a left shift of at most two. */
    uint32_t gap = clamp_count((uint32_t)(exponent_of(large) - exponent_of(small)));
    uint64_t addend = significand_of(small) << 9;
    addend = shift_right_secret(addend, gap) | nonzero_mask(dropped_bits(addend, gap)) >> 63;

    uint64_t subtract = top_mask(a ^ b);
    uint64_t sum = (significand_of(large) << 9) + ((addend ^ subtract) - subtract);

    /* x - x is +0. */
    uint64_t sign = large & SOFT_SIGN_BIT & ~(subtract & (sum - 1));
    return normalise_and_pack(sign, exponent_of(large) + 1, sum);
}

/* pack, for m in [2^61, 2^63) or 0. */
FORCE_INLINE uint64_t pack_quotient_or_product(uint64_t sign, int32_t exponent, uint64_t m) {
    uint64_t short_by_one = top_mask(~m << 1);
    return pack(sign, exponent - (int32_t)(short_by_one & 1), m + (m & short_by_one));
}

uint64_t tercel_soft_mul(uint64_t a, uint64_t b) {
    uint64_t low, high = multiply_wide(&low, significand_of(a) << 10, significand_of(b) << 11);
    int32_t exponent = exponent_of(a) + exponent_of(b) - BIAS + 1;
    high |= nonzero_mask(low) >> 63;
    return pack_quotient_or_product((a ^ b) & SOFT_SIGN_BIT, exponent, high);
}

uint64_t tercel_soft_div(uint64_t a, uint64_t b) {
    /* Long division, with rest < 2 * divisor. The quotient is in (2^53, 2^55), or 0. */
    uint64_t rest = significand_of(a), divisor = significand_of(b), quotient = 0;
    for (int i = 0; i < 55; i++) {
        uint64_t fits = ~top_mask(rest - divisor);
        rest = (rest - (divisor & fits)) << 1;
        quotient = 2 * quotient - fits;
    }
    int32_t exponent = exponent_of(a) - exponent_of(b) + BIAS;
    quotient = quotient << 8 | nonzero_mask(rest) >> 63;
    return pack_quotient_or_product((a ^ b) & SOFT_SIGN_BIT, exponent, quotient);
}

uint64_t tercel_soft_sqrt(uint64_t a) {
    /* a = x * 4^k with x in [1, 4). In units of 2^-53, rest = (x - root^2) / bit < 2^57, and the
     * bit belongs to the root when rest >= 2 * root + bit. */
    uint32_t twice_exponent = (uint32_t)exponent_of(a) + BIAS;
    uint64_t rest = significand_of(a) << 1, root = 0;
    rest += rest & top_mask((uint64_t)twice_exponent << 63);
    for (uint64_t bit = HIDDEN_BIT << 1; bit != 0; bit >>= 1) {
        uint64_t trial = 2 * root + bit;
        uint64_t fits = ~top_mask(rest - trial);
        rest = (rest - (trial & fits)) << 1;
        root |= bit & fits;
    }
    root = root << 9 | nonzero_mask(rest) >> 63;
    return pack(a & SOFT_SIGN_BIT, (int32_t)(twice_exponent >> 1), root);
}

FORCE_INLINE uint64_t with_sign_of(uint64_t a, uint64_t magnitude) {
    uint64_t negative = top_mask(a);
    return (magnitude ^ negative) - negative;
}

/* As two's complement integers, floats keep their order and both zeros are 0. If the signs differ
 * the subtraction may overflow, and x's sign decides. */
uint32_t tercel_soft_less(uint64_t a, uint64_t b) {
    uint64_t x = with_sign_of(a, a & ~SOFT_SIGN_BIT), y = with_sign_of(b, b & ~SOFT_SIGN_BIT);
    return (uint32_t)(pick(hide64(x ^ y), x, x - y) >> 63);
}

/* ---- Conversions ---- */

uint64_t tercel_soft_from_int(int64_t x) {
    uint64_t bits = (uint64_t)x;
    return normalise_and_pack(bits & SOFT_SIGN_BIT, BIAS + 62, with_sign_of(bits, bits));
}

/* |a| = whole + fraction / 2^64. Below 1/2, the fraction says only whether a is zero. */
static uint64_t split_magnitude(uint64_t *fraction, uint64_t a) {
    uint32_t count = (uint32_t)(BIAS + 62 - exponent_of(a)) & 0x7FF;
    uint64_t m = significand_of(a) << 10;
    m = pick(top_mask(63 - (uint64_t)count), m >> 62, m);
    count = clamp_count(count);
    *fraction = dropped_bits(m, count);
    return shift_right_secret(m, count);
}

int64_t tercel_soft_trunc(uint64_t a) {
    uint64_t fraction;
    return (int64_t)with_sign_of(a, split_magnitude(&fraction, a));
}

int64_t tercel_soft_floor(uint64_t a) {
    uint64_t fraction, whole = split_magnitude(&fraction, a);
    return (int64_t)with_sign_of(a, whole + ((a & nonzero_mask(fraction)) >> 63));
}

#endif
