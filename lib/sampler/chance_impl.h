/* Bounds on the probability p = 2^64 kappa exp(-x) with which BerExp accepts a trial, where
 * x = (lambda (z - fraction))^2 / 2 - z0^2 K0. They take a third of the time of either engine's
 * exact p, and `make prove` shows that both lie between them. All is secret. */
#ifndef TERCEL_SAMPLER_CHANCE_IMPL_H
#define TERCEL_SAMPLER_CHANCE_IMPL_H

#include "sampler/approx_exp_impl.h"

#if SIZE_MAX > UINT32_MAX || defined(__wasm__)
#define BOUNDS_THE_CHANCE
#endif

#define SLOPE_PER_LAMBDA 0x06CB693A602294B1U    /* 2^59 sqrt(log2(e) / 2) */
#define K0_IN_BITS 0x000DEE03BC5915CEU          /* 2^54 K0 log2(e) */
#define LEADING_COEFFICIENT 0xD75D15ACEC10FC9FU /* of the polynomial for 2^-r, times -2^80 */
#define ROOT_OF_A_HALF 0xB504F333F9DE6484U      /* times 2^64 */
#define BAND_BITS 40

/* floor(a^2 / 2^64) */
FORCE_INLINE uint64_t square_high(int64_t a) {
#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX
    return (uint64_t)(__extension__(__int128) a * a >> 64);
#else
    const uint64_t negative = (uint64_t)(int32_t)sign_mask((uint32_t)((uint64_t)a >> 32));
    const uint64_t size = ((uint64_t)a ^ negative) - negative;
    return multiply_high(size, size);
#endif
}

/* A candidate's distance from its centre is linear in it: these give the slope and the offset. The
 * first takes 2^64 lambda, and the second 2^62 times the centre's fraction. */
FORCE_INLINE uint64_t slope_of(uint64_t lambda) { return multiply_high(lambda, SLOPE_PER_LAMBDA); }

FORCE_INLINE uint64_t offset_of(uint64_t slope, uint64_t fraction) {
    return slope - multiply_high(slope << 2, fraction);
}

/* 2^54 (lambda (z - fraction))^2 log2(e) / 2 */
FORCE_INLINE uint64_t squared_distance(int64_t candidate, uint64_t slope, uint64_t offset) {
    return square_high((int64_t)((uint64_t)candidate * slope + offset));
}

/* 2^54 x log2(e), raised by 2^-46 so that it is never negative. */
FORCE_INLINE uint64_t exponent_in_bits(int64_t candidate, uint64_t slope, uint64_t offset) {
    const uint64_t z0 = (uint64_t)(candidate ^ candidate >> 63);
    return squared_distance(candidate, slope, offset) - hide64(hide64(z0 * K0_IN_BITS) * z0 - 256);
}

/* kappa with the polynomial's leading coefficient, lowered by the band. */
FORCE_INLINE uint64_t factor_of(uint64_t kappa) {
    return multiply_high(kappa, LEADING_COEFFICIENT - (LEADING_COEFFICIENT >> BAND_BITS));
}

/* Just under 2^64 kappa 2^-r, for 2^60 r with r in [0, 1/2). The polynomial, which is within 2^-42
 * of 2^-r, is a product of four factors that do not wait for each other. */
FORCE_INLINE uint64_t power_of_a_half(int64_t r, uint64_t factor) {
    const uint64_t a = multiply_high(factor, (uint64_t)(0x43BADED61DD7A395 - r));
    const uint64_t b = square_high(r - 0x3AF729B08AC8B8AC) + 0x058362FE5606C3BCU;
    const uint64_t c = square_high(r - 0x1E7ACAC53C6E6A87) + 0x14492CF13A7624F4U;
    const uint64_t d = square_high(r + 0x1C7FFC43AED66425) + 0x2520755D42C78235U;
    return multiply_high(multiply_high(a, b), multiply_high(c, d)) << 12;
}

typedef struct {
    uint64_t low, high;
} chance;

/* low <= p <= high, unless all three are at most 1. If kappa is within 2^-38 of 1, `high` may wrap
 * to below 2^26 with `low` above 2^63; no uniform value has the same ties and verdict at both. */
FORCE_INLINE chance chance_of(uint64_t exponent, uint64_t factor, uint64_t factor_for_half) {
    const uint32_t k = (uint32_t)(exponent >> 54), shift = (k | sign_mask(63 - k)) & 63;
    const uint64_t half = hide64((uint64_t)((int64_t)(exponent << 10) >> 63));
    const uint64_t power = power_of_a_half((int64_t)(exponent << 11 >> 5),
                                           factor ^ ((factor ^ factor_for_half) & half));
    return (chance){power >> shift, (power + (1U << (65 - BAND_BITS))) >> shift};
}

#endif
