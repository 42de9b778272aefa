/* The operations of number.h, on two 64-bit words. The high one is the whole part, sign-extended.
 */
#ifndef TERCEL_ENGINE_FIXED_NUMBER_64_IMPL_H
#define TERCEL_ENGINE_FIXED_NUMBER_64_IMPL_H

FORCE_INLINE fx fx_of(int32_t whole, uint64_t fraction) {
    return (fx){fraction, (uint64_t)(int64_t)whole};
}

FORCE_INLINE int32_t fx_floor(fx x) { return (int32_t)x.high; }
FORCE_INLINE uint64_t fx_fraction(fx x) { return x.low; }

FORCE_INLINE fx fx_load(const fx_cell *in) {
    uint64_t fraction;
    COPY_FIXED(&fraction, in->fraction, sizeof fraction);
    return fx_of((int32_t)in->whole, fraction);
}

FORCE_INLINE void fx_store(fx_cell *out, fx x) {
    COPY_FIXED(out->fraction, &x.low, sizeof x.low);
    out->whole = (uint32_t)x.high;
}

FORCE_INLINE fx fx_add(fx x, fx y) { return add_pairs(x, y); }
FORCE_INLINE fx fx_sub(fx x, fx y) { return subtract_pairs(x, y); }

FORCE_INLINE fx fx_shift_right(fx x, uint32_t count) {
    return (fx){x.low >> count | x.high << (-count & 63), (uint64_t)((int64_t)x.high >> count)};
}

/* The whole part of x, times a fraction. The barrier keeps its sign from becoming a branch. */
FORCE_INLINE fx whole_times(fx x, uint64_t y) {
    fx product = multiply_words(x.high, y);
    product.high -= y & hide64((uint64_t)((int64_t)x.high >> 63));
    return product;
}

FORCE_INLINE fx fx_mul_fraction(fx x, uint64_t y) {
    const word_pair lower = multiply_words(x.low, y);
    return fx_add(whole_times(x, y), fx_of(0, lower.high + (lower.low >> 63)));
}

FORCE_INLINE fx fx_mul(fx x, fx y) {
    fx product = fx_add(fx_mul_fraction(x, y.low), whole_times(y, x.low));
    product.high += x.high * y.high;
    return product;
}

FORCE_INLINE uint64_t fraction_mul(uint64_t x, uint64_t y) { return multiply_words(x, y).high; }

#endif
