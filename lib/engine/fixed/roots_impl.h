/* Division and the square root, by Newton's iteration: three rounds on 32 bits that end just below
 * the result, and one of second order on 64. Each step rounds down. All is secret. */
#ifndef TERCEL_ENGINE_FIXED_ROOTS_IMPL_H
#define TERCEL_ENGINE_FIXED_ROOTS_IMPL_H

#include "engine/fixed/number_impl.h"

FORCE_INLINE uint32_t high_limb_of_product(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* For x > 0. These CPUs count zeros in a fixed time; on others the compiler may call a loop. */
FORCE_INLINE uint32_t bit_length(uint32_t x) {
#if defined(__GNUC__) && (defined(__LZCNT__) || defined(__aarch64__) || defined(TERCEL_HAVE_M4))
    return 32 - (uint32_t)__builtin_clz(x);
#else
    uint32_t bits = 32;
    UNROLL
    for (uint32_t step = 16; step > 0; step /= 2) {
        const uint32_t empty = step & sign_mask((x >> (32 - step)) - 1);
        x <<= empty;
        bits -= empty;
    }
    return bits;
#endif
}

/* 1 / y = fraction / 2^shift, within 2^-60 of itself. */
typedef struct {
    uint64_t fraction;
    uint32_t shift;
} fx_inverse;

#define RECIPROCAL_START 0xB4B4B4B4U /* 2^30 48/17 */
#define RECIPROCAL_SLOPE 0x78787878U /* 2^30 32/17 */

/* For 4 <= y < 2^31. */
FORCE_INLINE fx_inverse fx_invert(fx y) {
    TERCEL_ASSERT(fx_floor(y) >= 4);
    const uint32_t bits = bit_length((uint32_t)fx_floor(y) | 1);
    /* y = m 2^bits with 1/2 <= m < 1. From a line, r becomes 2^30 / m. */
    const uint64_t m = fx_fraction(fx_shift_right(y, bits & 31));
    uint32_t r = RECIPROCAL_START - high_limb_of_product((uint32_t)(m >> 32), RECIPROCAL_SLOPE);
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        const uint32_t factor = 0x80000000U - high_limb_of_product((uint32_t)(m >> 32), r);
        r = (uint32_t)((uint64_t)r * factor >> 30);
    }
    const uint64_t guess = (uint64_t)(r - 4) << 32; /* 1 / 4m */
    const uint64_t error = 0 - 4 * fraction_mul(m, guess);
    TERCEL_ASSERT(error >> 38 == 0);
    return (fx_inverse){guess + fraction_mul(guess, error + fraction_mul(error, error)),
                        (bits - 2) & 31};
}

FORCE_INLINE fx fx_divide(fx x, fx_inverse y) {
    return fx_shift_right(fx_mul_fraction(x, y.fraction), y.shift);
}

#define ROOT_FROM 8900
#define ROOT_BELOW 16900
#define ROOT_START 0xDE000000U
#define ROOT_SLOPE 0xBF000000U

/* The fraction 64 / sqrt(x), within 2^-60 of itself, for ROOT_FROM <= x < ROOT_BELOW. */
FORCE_INLINE uint64_t fx_inverse_root(fx x) {
    /* With m = x / 2^15, r becomes 1 / sqrt(8m), from a line that is within 3% of that. */
    const uint64_t m = fx_fraction(fx_shift_right(x, 15));
    uint32_t r = ROOT_START - high_limb_of_product((uint32_t)(m >> 32), ROOT_SLOPE);
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        const uint32_t eighth =
            high_limb_of_product((uint32_t)(m >> 32), high_limb_of_product(r, r));
        r = (uint32_t)((uint64_t)r * (0x60000000U - eighth) >> 30);
    }
    const uint64_t guess = (uint64_t)(r - 16) << 32;
    const uint64_t half_error = (1ULL << 63) - 4 * fraction_mul(m, fraction_mul(guess, guess));
    const uint64_t square = fraction_mul(half_error, half_error);
    return guess + fraction_mul(guess, half_error + square + square / 2);
}

#endif
