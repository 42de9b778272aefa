/* The operations of number.h, where the compiler has 128-bit integers. A value is sign-extended. */
#ifndef TERCEL_ENGINE_FIXED_NUMBER_128_H
#define TERCEL_ENGINE_FIXED_NUMBER_128_H

ALWAYS_INLINE fx fx_of(int32_t whole, uint64_t fraction) {
    return (fx)(uint64_t)(int64_t)whole << 64 | fraction;
}

ALWAYS_INLINE int32_t fx_floor(fx x) { return (int32_t)(x >> 64); }
ALWAYS_INLINE uint64_t fx_fraction(fx x) { return (uint64_t)x; }

ALWAYS_INLINE fx fx_load(const fx_cell *in) {
    uint64_t fraction;
    COPY_FIXED(&fraction, in->fraction, sizeof fraction);
    return fx_of((int32_t)in->whole, fraction);
}

ALWAYS_INLINE void fx_store(fx_cell *out, fx x) {
    const uint64_t fraction = fx_fraction(x);
    COPY_FIXED(out->fraction, &fraction, sizeof fraction);
    out->whole = (uint32_t)fx_floor(x);
}

ALWAYS_INLINE fx fx_add(fx x, fx y) { return x + y; }
ALWAYS_INLINE fx fx_sub(fx x, fx y) { return x - y; }

/* By words, since a compiler may branch on the count of a 128-bit shift. */
ALWAYS_INLINE fx fx_shift_right(fx x, uint32_t count) {
    const uint64_t whole = (uint64_t)(x >> 64);
    return (fx)(uint64_t)((int64_t)whole >> count) << 64 |
           (fx_fraction(x) >> count | whole << (-count & 63));
}

/* The whole part of x, times a fraction. The barrier keeps its sign from becoming a branch. */
ALWAYS_INLINE fx whole_times(fx x, uint64_t y) {
    const uint64_t whole = (uint64_t)(x >> 64), sign = hide64((uint64_t)((int64_t)whole >> 63));
    return (fx)whole * y - ((fx)(sign & y) << 64);
}

ALWAYS_INLINE fx fx_mul_fraction(fx x, uint64_t y) {
    return whole_times(x, y) + (uint64_t)(((fx)fx_fraction(x) * y + (1ULL << 63)) >> 64);
}

ALWAYS_INLINE fx fx_mul(fx x, fx y) {
    const uint64_t wholes = (uint64_t)(x >> 64) * (uint64_t)(y >> 64);
    return fx_mul_fraction(x, fx_fraction(y)) + whole_times(y, fx_fraction(x)) + ((fx)wholes << 64);
}

ALWAYS_INLINE uint64_t fraction_mul(uint64_t x, uint64_t y) { return multiply_high(x, y); }

#endif
