/* The integer half of BerExp, which no engine's arithmetic changes. All is secret. */
#ifndef TERCEL_ENGINE_APPROX_EXP_IMPL_H
#define TERCEL_ENGINE_APPROX_EXP_IMPL_H

#include "arch/contract.h"
#include "engine/generator.h"
#include "engine/sampler_tables.h"

/* floor(a b / 2^64) */
FORCE_INLINE uint64_t multiply_high(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX
    return (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
#else
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32), b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    uint64_t first = (uint64_t)a0 * b1 + ((uint64_t)a0 * b0 >> 32);
    uint64_t second = (uint64_t)a1 * b0 + (uint32_t)first;
    return (uint64_t)a1 * b1 + (first >> 32) + (second >> 32);
#endif
}

/* ApproxExp: about 2^63 kappa exp(-y). */
#ifndef OWN_approx_exp
FORCE_INLINE uint64_t approx_exp(uint64_t y, uint64_t kappa) {
    uint64_t a = tercel_exp_coefficients[0];
    UNROLL
    for (size_t j = 1; j < 13; j++) {
        a = tercel_exp_coefficients[j] - multiply_high(y, a);
    }
    return multiply_high(kappa, a);
}
#endif

/* Whether 64 random bits are below p. They are drawn a byte at a time, until one differs. */
FORCE_INLINE bool draws_below(tercel_generator *generator, uint64_t p) {
    for (unsigned byte = 0; byte < 8; byte++, p <<= 8) {
        uint32_t difference = *generator_read(generator, 1) - (uint32_t)(p >> 56);
        if (!declassify_is_zero(difference)) { /* Public: a tie has probability 1/256. */
            /* Public: the rate of acceptance is fixed. */
            return declassify(sign_mask(difference)) != 0;
        }
    }
    return false;
}

#endif
