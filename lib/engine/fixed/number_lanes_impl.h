/* The operations of number.h and roots.h, bit for bit, with a number in each 64-bit lane. Lanes
 * come in pairs, from neighbouring cells. All is secret. */
#ifndef TERCEL_ENGINE_FIXED_NUMBER_LANES_IMPL_H
#define TERCEL_ENGINE_FIXED_NUMBER_LANES_IMPL_H

#include "engine/fixed/roots_impl.h"

#define LANE_PAIRS (VQ_LANES / 2)
#define LIMB 0xFFFFFFFFU

/* (2^32 high + low) / 2^64, where `high` is signed and `low` is below 2^32. */
typedef struct {
    vq low, high;
} vx;

/* In each 16-byte block, the words that four hex digits name: 0 to 3 of a, and 4 to 7 of b. */
#define LANE_PICKED(i, digits) \
    ((i) / 4 * 4 + ((digits) >> (12 - (i) % 4 * 4) & 3) + \
     ((digits) >> (14 - (i) % 4 * 4) & 1) * VW_LANES)
#define PICK(a, b, digits) ((vq)SHUFFLE(vw, (vw)(a), (vw)(b), EACH_VW_LANE(LANE_PICKED, digits)))

/* Pair k is the two cells at in + k apart. */
FORCE_INLINE vx vx_load(const fx_cell *in, size_t apart) {
    const vw front = vw_load_blocks((const uint8_t *)in, apart * sizeof *in);
    const vw back = vw_load_blocks((const uint8_t *)in + 8, apart * sizeof *in);
    return (vx){PICK(front, front, 0x0033) & LIMB, PICK(front, back, 0x1267)};
}

FORCE_INLINE void vx_store(fx_cell *out, size_t apart, vx x) {
    vw_store_blocks((uint8_t *)out, apart * sizeof *out, (vw)PICK(x.low, x.high, 0x0452));
    vw_store_blocks((uint8_t *)out + 8, apart * sizeof *out, (vw)PICK(x.low, x.high, 0x5267));
}

/* Pair k is the cell at in + k apart, twice. It reads four bytes past each. */
FORCE_INLINE vx vx_load_twice(const fx_cell *in, size_t apart) {
    const vw cells = vw_load_blocks((const uint8_t *)in, apart * sizeof *in);
    return (vx){PICK(cells, cells, 0x0000) & LIMB, PICK(cells, cells, 0x1212)};
}

FORCE_INLINE vx vx_swap_pairs(vx x) {
    return (vx){PICK(x.low, x.low, 0x2301), PICK(x.high, x.high, 0x2301)};
}

/* Exchanges the second of each pair in x with the first in y. */
FORCE_INLINE void vx_transpose(vx *x, vx *y) {
    const vx firsts = {PICK(x->low, y->low, 0x0145), PICK(x->high, y->high, 0x0145)};
    *y = (vx){PICK(x->low, y->low, 0x2367), PICK(x->high, y->high, 0x2367)};
    *x = firsts;
}

FORCE_INLINE vq vx_sign(vx x) { return (vq)((vq_signed)x.high >> 63); }
FORCE_INLINE vq vx_fraction(vx x) { return x.high << 32 | x.low; }
FORCE_INLINE vx vx_carry(vq low, vq high) { return (vx){low & LIMB, high + (low >> 32)}; }
FORCE_INLINE vx vx_add(vx x, vx y) { return vx_carry(x.low + y.low, x.high + y.high); }

FORCE_INLINE vx vx_sub(vx x, vx y) {
    const vq low = x.low - y.low;
    return (vx){low & LIMB, x.high - y.high - (low >> 63)};
}

/* x + y, with each negated where its mask is all ones. */
FORCE_INLINE vx vx_add_signed(vx x, vq x_mask, vx y, vq y_mask) {
    return vx_carry((x.low ^ (x_mask & LIMB)) + (y.low ^ (y_mask & LIMB)) - (x_mask + y_mask),
                    (x.high ^ x_mask) + (y.high ^ y_mask));
}

FORCE_INLINE vx vx_half(vx x) {
    return (vx){vx_fraction(x) >> 1 & LIMB, (vq)((vq_signed)x.high >> 1)};
}

/* For counts from 1 to 31. */
FORCE_INLINE vx vx_shift_right(vx x, vq counts) {
    return (vx){vx_fraction(x) >> counts & LIMB, (x.high ^ vx_sign(x)) >> counts ^ vx_sign(x)};
}

/* (x y + 2^32 bias) / 2^64, rounded down, for x = 2^32 x1 + x0 and a bias below 2^32. */
FORCE_INLINE vq upper_product(vq x0, vq x1, vq y, uint32_t bias) {
    const vq first = vq_mul_halves(x0, y >> 32) + bias + (vq_mul_halves(x0, y) >> 32);
    const vq second = vq_mul_halves(x1, y) + (first & LIMB);
    return vq_mul_halves(x1, y >> 32) + (first >> 32) + (second >> 32);
}

FORCE_INLINE vq fractions_mul(vq x, vq y) { return upper_product(x, x >> 32, y, 0); }

/* The whole part multiplies as unsigned, which for a negative x gives 2^32 y too much. */
FORCE_INLINE vx vx_mul_fraction(vx x, vq y) {
    const vq lower = upper_product(x.low, x.high, y, 1U << 31), whole = x.high >> 32;
    return vx_carry(vq_mul_halves(whole, y) + (lower & LIMB),
                    vq_mul_halves(whole, y >> 32) - (y & vx_sign(x)) + (lower >> 32));
}

/* x times the fraction of y, rounded, and then x times its whole part, which is exact. */
FORCE_INLINE vx vx_mul(vx x, vx y) {
    const vq whole = y.high >> 32, excess = vx_fraction(x) & vx_sign(y);
    const vq upper = vq_mul_halves(x.high, whole) + (vq_mul_halves(x.high >> 32, whole) << 32);
    return vx_add(vx_mul_fraction(x, vx_fraction(y)),
                  vx_carry(vq_mul_halves(x.low, whole), upper - excess));
}

/* The same, for -1 <= rho < 1. */
FORCE_INLINE vx vx_mul_ratio(vx x, vx rho) {
    const vq negative = vx_sign(rho);
    return vx_sub(vx_mul_fraction(x, vx_fraction(rho)), (vx){x.low & negative, x.high & negative});
}

typedef struct {
    vq fraction, shift;
} vx_inverse;

FORCE_INLINE vx_inverse vx_invert(vx y) {
    vq bits = vq_splat(1), rest = y.high >> 32;
    UNROLL
    for (uint64_t step = 16; step > 0; step /= 2) {
        const vq filled = step & (vq)((vq_signed)rest >= (int64_t)1 << step);
        rest >>= filled;
        bits += filled;
    }
    const vq m = vx_fraction(vx_shift_right(y, bits & 31));
    vq r = RECIPROCAL_START - (vq_mul_halves(m >> 32, vq_splat(RECIPROCAL_SLOPE)) >> 32);
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        r = vq_mul_halves(r, 0x80000000U - (vq_mul_halves(m >> 32, r) >> 32)) >> 30;
    }
    const vq guess = (r - 4) << 32, error = 0 - 4 * fractions_mul(m, guess);
    return (vx_inverse){guess + fractions_mul(guess, error + fractions_mul(error, error)),
                        (bits - 2) & 31};
}

FORCE_INLINE vx vx_divide(vx x, vx_inverse y) {
    return vx_shift_right(vx_mul_fraction(x, y.fraction), y.shift);
}

FORCE_INLINE vq vx_inverse_root(vx x) {
    const vq m = x.high << 17 | x.low >> 15;
    vq r = ROOT_START - (vq_mul_halves(m >> 32, vq_splat(ROOT_SLOPE)) >> 32);
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        const vq eighth = vq_mul_halves(m >> 32, vq_mul_halves(r, r) >> 32) >> 32;
        r = vq_mul_halves(r, 0x60000000U - eighth) >> 30;
    }
    const vq guess = (r - 16) << 32;
    const vq half_error = (1ULL << 63) - 4 * fractions_mul(m, fractions_mul(guess, guess));
    const vq square = fractions_mul(half_error, half_error);
    return guess + fractions_mul(guess, half_error + square + square / 2);
}

#endif
