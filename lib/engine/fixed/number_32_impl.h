/* The operations of number.h, on three 32-bit limbs, the lowest first. */
#ifndef TERCEL_ENGINE_FIXED_NUMBER_32_IMPL_H
#define TERCEL_ENGINE_FIXED_NUMBER_32_IMPL_H

#ifndef OWN_limb_arithmetic
FORCE_INLINE void multiply_limbs(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b) {
    const uint64_t sum = (uint64_t)a * b + *low + *high;
    *low = (uint32_t)sum;
    *high = (uint32_t)(sum >> 32);
}

/* The barriers keep a carry from becoming a comparison, for which some cores need a branch. */
FORCE_INLINE void add_limbs(uint32_t x[3], const uint32_t y[3]) {
    const uint64_t low = hide64(x[0]) + y[0], middle = hide64(x[1]) + y[1] + (low >> 32);
    x[0] = (uint32_t)low;
    x[1] = (uint32_t)middle;
    x[2] += y[2] + (uint32_t)(middle >> 32);
}

FORCE_INLINE void subtract_limbs(uint32_t x[3], const uint32_t y[3]) {
    const uint64_t low = hide64(x[0]) - y[0], middle = hide64(x[1]) - y[1] - (low >> 63);
    x[0] = (uint32_t)low;
    x[1] = (uint32_t)middle;
    x[2] -= y[2] + (uint32_t)(middle >> 63);
}
#endif

FORCE_INLINE fx fx_of(int32_t whole, uint64_t fraction) {
    return (fx){{(uint32_t)fraction, (uint32_t)(fraction >> 32), (uint32_t)whole}};
}

FORCE_INLINE int32_t fx_floor(fx x) { return (int32_t)x.limbs[2]; }
FORCE_INLINE uint64_t fx_fraction(fx x) { return (uint64_t)x.limbs[1] << 32 | x.limbs[0]; }

FORCE_INLINE fx fx_load(const fx_cell *in) {
    return (fx){{in->fraction[0], in->fraction[1], in->whole}};
}

FORCE_INLINE void fx_store(fx_cell *out, fx x) {
    out->fraction[0] = x.limbs[0];
    out->fraction[1] = x.limbs[1];
    out->whole = x.limbs[2];
}

FORCE_INLINE fx fx_add(fx x, fx y) {
    add_limbs(x.limbs, y.limbs);
    return x;
}

FORCE_INLINE fx fx_sub(fx x, fx y) {
    subtract_limbs(x.limbs, y.limbs);
    return x;
}

FORCE_INLINE fx fx_shift_right(fx x, uint32_t count) {
    const uint32_t rest = -count & 31;
    return (fx){{x.limbs[0] >> count | x.limbs[1] << rest, x.limbs[1] >> count | x.limbs[2] << rest,
                 (uint32_t)(fx_floor(x) >> count)}};
}

/* The limbs multiply as unsigned, which for a negative x gives 2^32 y too much. */
FORCE_INLINE fx fx_mul_fraction(fx x, uint64_t y) {
    const uint32_t y0 = (uint32_t)y, y1 = (uint32_t)(y >> 32);
    uint32_t p1 = (uint32_t)((uint64_t)x.limbs[0] * y0 >> 32), p2 = 0x80000000U, p3 = 0, p4 = 0;
    multiply_limbs(&p1, &p2, x.limbs[1], y0);
    multiply_limbs(&p1, &p4, x.limbs[0], y1);
    multiply_limbs(&p2, &p3, x.limbs[2], y0);
    multiply_limbs(&p2, &p4, x.limbs[1], y1);
    multiply_limbs(&p3, &p4, x.limbs[2], y1);
    const uint32_t sign = hide32((uint32_t)(fx_floor(x) >> 31));
    const uint64_t upper = ((uint64_t)p4 << 32 | p3) - ((uint64_t)(y1 & sign) << 32 | (y0 & sign));
    return (fx){{p2, (uint32_t)upper, (uint32_t)(upper >> 32)}};
}

/* x times the fraction of y, rounded, and then x times the whole part of y, which is exact. */
FORCE_INLINE fx fx_mul(fx x, fx y) {
    fx product = fx_mul_fraction(x, fx_fraction(y));
    const uint32_t whole = y.limbs[2], sign = hide32((uint32_t)(fx_floor(y) >> 31));
    uint32_t carry = 0;
    multiply_limbs(&product.limbs[0], &carry, x.limbs[0], whole);
    multiply_limbs(&product.limbs[1], &carry, x.limbs[1], whole);
    const uint64_t upper =
        ((uint64_t)(product.limbs[2] + carry + x.limbs[2] * whole) << 32 | product.limbs[1]) -
        ((uint64_t)(x.limbs[1] & sign) << 32 | (x.limbs[0] & sign));
    return (fx){{product.limbs[0], (uint32_t)upper, (uint32_t)(upper >> 32)}};
}

FORCE_INLINE uint64_t fraction_mul(uint64_t x, uint64_t y) {
    const uint32_t x0 = (uint32_t)x, x1 = (uint32_t)(x >> 32);
    const uint32_t y0 = (uint32_t)y, y1 = (uint32_t)(y >> 32);
    const uint64_t cross = (uint64_t)x0 * y1;
    uint32_t p1 = (uint32_t)((uint64_t)x0 * y0 >> 32), p2 = (uint32_t)cross;
    uint32_t p3 = (uint32_t)(cross >> 32);
    multiply_limbs(&p1, &p2, x1, y0);
    multiply_limbs(&p2, &p3, x1, y1);
    return (uint64_t)p3 << 32 | p2;
}

#endif
