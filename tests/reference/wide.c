/* Signed 256-bit integers, and from them the twiddles of the fixed-point signer. */
#include "reference.h"

enum { LIMBS = 8 };

ref_wide ref_wide_unsigned(uint64_t x) { return (ref_wide){{(uint32_t)x, (uint32_t)(x >> 32)}}; }

uint64_t ref_wide_low(ref_wide x) { return (uint64_t)x.limbs[1] << 32 | x.limbs[0]; }

ref_wide ref_wide_signed(int64_t x) {
    ref_wide wide = ref_wide_unsigned((uint64_t)x);
    for (size_t i = 2; x < 0 && i < LIMBS; i++) {
        wide.limbs[i] = UINT32_MAX;
    }
    return wide;
}

ref_wide ref_wide_add(ref_wide x, ref_wide y) {
    uint64_t carry = 0;
    for (size_t i = 0; i < LIMBS; i++, carry >>= 32) {
        carry += (uint64_t)x.limbs[i] + y.limbs[i];
        x.limbs[i] = (uint32_t)carry;
    }
    return x;
}

ref_wide ref_wide_sub(ref_wide x, ref_wide y) {
    for (size_t i = 0; i < LIMBS; i++) {
        y.limbs[i] = ~y.limbs[i];
    }
    return ref_wide_add(ref_wide_add(x, y), ref_wide_unsigned(1));
}

ref_wide ref_wide_mul(ref_wide x, ref_wide y) {
    ref_wide product = {{0}};
    for (size_t i = 0; i < LIMBS; i++) {
        uint64_t carry = 0;
        for (size_t k = 0; i + k < LIMBS; k++, carry >>= 32) {
            carry += (uint64_t)x.limbs[i] * y.limbs[k] + product.limbs[i + k];
            product.limbs[i + k] = (uint32_t)carry;
        }
    }
    return product;
}

static uint64_t limb_at(const ref_wide *x, int i) {
    return i < 0 ? 0 : i < LIMBS ? x->limbs[i] : x->limbs[LIMBS - 1] >> 31 ? UINT32_MAX : 0;
}

ref_wide ref_wide_scale(ref_wide x, int exponent) {
    ref_wide result;
    for (int i = 0; i < LIMBS; i++) {
        const int bit = 32 * (i + LIMBS) - exponent, from = bit / 32 - LIMBS;
        result.limbs[i] = (uint32_t)((limb_at(&x, from + 1) << 32 | limb_at(&x, from)) >> bit % 32);
    }
    return result;
}

ref_wide ref_wide_divide(ref_wide x, uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = LIMBS; i-- > 0; rest %= divisor) {
        rest = rest << 32 | x.limbs[i];
        x.limbs[i] = (uint32_t)(rest / divisor);
    }
    return x;
}

/* Taylor's series, with 120 fraction bits. */
void ref_wide_cos_sin(ref_wide out[2], size_t numerator, uint32_t denominator) {
    const ref_wide pi = {{0x2E037073, 0xD313198A, 0x8885A308, 0x03243F6A}};
    const ref_wide angle =
        ref_wide_divide(ref_wide_mul(pi, ref_wide_unsigned(numerator)), denominator);
    ref_wide term = ref_wide_scale(ref_wide_unsigned(1), 120);
    out[0] = out[1] = ref_wide_unsigned(1ULL << 55); /* for the rounding */
    for (uint32_t k = 0; k < 48; k++) {
        out[k % 2] = k % 4 < 2 ? ref_wide_add(out[k % 2], term) : ref_wide_sub(out[k % 2], term);
        term = ref_wide_divide(ref_wide_scale(ref_wide_mul(term, angle), -120), k + 1);
    }
    out[0] = ref_wide_scale(out[0], -56);
    out[1] = ref_wide_scale(out[1], -56);
}
