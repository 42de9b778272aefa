/* SamplerZ and BerExp in fixed point. Timing shows each trial's outcome, and how many bytes its
 * Bernoulli test compared. */
#ifndef TERCEL_ENGINE_FIXED_SAMPLERZ_H
#define TERCEL_ENGINE_FIXED_SAMPLERZ_H

#include "engine/base_sampler.h"
#include "engine/fixed/tree.h"

#define K0_FRACTION 0x269F178307778416U  /* 1 / (2 sigma_max^2) */
#define LN2_FRACTION 0xB17217F7D1CF79ABU /* rounded down, like the next */
#define INVERSE_LN2_31 0xB8AA3B29U       /* 2^31 / ln 2 */

#define DRAWS_AHEAD (VW_LANES > 1 || REPLACED(parse_trials))

typedef struct {
    tercel_generator *generator;
    const tercel_sampling_rules *rules;
#if DRAWS_AHEAD
    int32_t z[WINDOW_TRIALS];
    size_t next, count;
    size_t position; /* of trial `next` in the generator; a tie moves the generator past it */
#endif
} fixed_sampler;

/* The next trial's z. */
ALWAYS_INLINE int32_t draw_candidate(fixed_sampler *s) {
    tercel_generator *generator = s->generator;
    const bool wide = s->rules->wide_draw;
#if DRAWS_AHEAD
    if (UNLIKELY(s->next == s->count || s->position != generator->position)) {
        const uint8_t *bytes = generator_peek_trials(generator);
        s->next = 0;
        s->count = min_size((generator->end - generator->position) / TRIAL_BYTES, WINDOW_TRIALS);
        wide ? parse_trials(s->z, NULL, NULL, bytes, s->count, true)
             : parse_trials(s->z, NULL, NULL, bytes, s->count, false);
    }
    if (s->count > 0) {
        s->position = generator->position + TRIAL_BYTES;
        generator->position += DRAW_BYTES;
        return s->z[s->next++];
    }
#endif
    const uint8_t *bytes = generator_read(generator, DRAW_BYTES);
    const vw words[3] = {vw_splat(load_le32(bytes)), vw_splat(load_le32(bytes + 4)),
                         vw_splat(load_le32(bytes + 6) >> 16)};
    return (int32_t)vw_first(signed_sample(base_sample(words, wide), words, wide));
}

/* 2^64 kappa exp(-x), for x = (lambda (z - fraction))^2 / 2 - z0^2 K0, which is in [0, 64). With
 * x = k ln 2 + y, k is taken from 25 fraction bits, so y may pass ln 2 by 2^-24. */
ALWAYS_INLINE uint64_t acceptance(int32_t z, uint64_t fraction, uint64_t lambda, uint64_t kappa) {
    const uint32_t z0 = (uint32_t)(z - 1) ^ sign_mask((uint32_t)(z - 1));
    const fx scaled = fx_mul_fraction(fx_sub(fx_of(z, 0), fx_of(0, fraction)), lambda);
    const fx x = fx_sub(fx_half(fx_mul(scaled, scaled)),
                        fx_mul_fraction(fx_of((int32_t)(z0 * z0), 0), K0_FRACTION));
    TERCEL_ASSERT(fx_floor(x) >= 0 && fx_floor(x) < 64);
    const uint32_t k =
        high_limb_of_product((uint32_t)(fx_upper_bits(x) >> 7), INVERSE_LN2_31) >> 24;
    const uint64_t p = 2 * approx_exp(fx_fraction(x) - k * LN2_FRACTION, kappa) - 1;
    const uint32_t kept = sign_mask((uint32_t)(k - 64));
    return shift_right_secret(p, k & 63) & ((uint64_t)kept << 32 | kept);
}

/* A sound sampler fails this many trials with probability below 2^-300, and a damaged one may. It
 * then gives a sample so far out that the attempt reports a fault. */
#define FIXED_MAX_TRIALS 256
#define FIXED_FAULTY_SAMPLE 4096

/* The sample, less the floor of its centre. */
KERNEL int32_t sample_offset(fixed_sampler *s, uint64_t fraction, uint64_t lambda, uint64_t kappa) {
    for (unsigned trial = 0; trial < FIXED_MAX_TRIALS; trial++) {
        const int32_t z = draw_candidate(s);
        if (draws_below(s->generator, acceptance(z, fraction, lambda, kappa))) {
            return z;
        }
    }
    return FIXED_FAULTY_SAMPLE;
}

#endif
