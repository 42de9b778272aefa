/* SamplerZ in fixed point. Timing shows each trial's outcome and ties, and on vector layers what
 * docs/sampler.md adds. Those estimate in binary64, which only chooses the path. */
#ifndef TERCEL_ENGINE_FIXED_SAMPLERZ_H
#define TERCEL_ENGINE_FIXED_SAMPLERZ_H

#include "engine/base_sampler.h"
#include "engine/fixed/berexp.h"
#include "engine/fixed/tree.h"

#if VF_LANES > 1 && !defined(TERCEL_NO_BINARY64)
#define FIXED_SPECULATES
#include "engine/speculation/fractions.h"
#elif VW_LANES > 1 || REPLACED(parse_trials)
#define DRAWS_AHEAD
#endif

typedef struct {
#ifdef FIXED_SPECULATES
    trial_window window;
#endif
    tercel_generator *generator;
    const tercel_sampling_rules *rules;
#ifdef DRAWS_AHEAD
    int32_t z[WINDOW_TRIALS];
    size_t next, count;
    size_t position; /* of trial `next` in the generator; a tie moves the generator past it */
#endif
} fixed_sampler;

/* For a sampler that is all zeros. */
ALWAYS_INLINE void start_fixed_sampler(fixed_sampler *s, tercel_generator *generator,
                                       const tercel_sampling_rules *rules) {
    s->generator = generator;
    s->rules = rules;
#ifdef FIXED_SPECULATES
    start_window(&s->window);
#endif
}

/* The next trial's z. */
ALWAYS_INLINE int32_t draw_candidate(fixed_sampler *s) {
    tercel_generator *generator = s->generator;
    const bool wide = s->rules->wide_draw;
#ifdef DRAWS_AHEAD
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

ALWAYS_INLINE void sample_offsets_plainly(int32_t out[2], fixed_sampler *s,
                                          const uint64_t fractions[2], uint64_t lambda) {
    const uint64_t kappa = fx_fraction(kappa_of(lambda, s->rules));
    out[0] = sample_offset(s, fractions[0], lambda, kappa);
    out[1] = sample_offset(s, fractions[1], lambda, kappa);
}

#ifdef FIXED_SPECULATES

/* One sample, through whatever stops the fast path: the window's end, a tie, or the guard band. */
NEVER_INLINE static int32_t sample_offset_carefully(fixed_sampler *s, uint64_t fraction,
                                                    uint64_t lambda, kappa_logarithm log_kappa) {
    trial_window *window = &s->window;
    for (unsigned round = 0; round < FIXED_MAX_TRIALS; round++) {
        const finding found = find_for_fraction(window, s->generator, s->rules->wide_draw, fraction,
                                                lambda, log_kappa);
        if (found == SURELY_ACCEPTED) {
            const int32_t z = z_of_trial(window, 0);
            window->next++;
            return z;
        }
        if (found == IN_DOUBT) {
            const uint64_t kappa = fx_fraction(kappa_of(lambda, s->rules));
            const int32_t z = draw_candidate(s);
            if (draws_below(s->generator, acceptance(z, fraction, lambda, kappa))) {
                return z;
            }
        }
    }
    return FIXED_FAULTY_SAMPLE;
}

static void tabulate_leaves(uint64_t *table, const uint64_t *lambdas, size_t count,
                            const tercel_sampling_rules *rules) {
    for (size_t i = 0; i < count; i++) {
        table[i] = fx_fraction(kappa_of(lambdas[i], rules));
    }
    take_logarithms(table, count);
}

/* The samples of a leaf's two centres, less their floors. `tabulated` is NULL, or the leaf's entry
 * from tabulate_leaves. */
ALWAYS_INLINE void sample_offsets(int32_t out[2], fixed_sampler *s, const uint64_t fractions[2],
                                  uint64_t lambda, const uint64_t *tabulated) {
    trial_window *window = &s->window;
    const kappa_logarithm log_kappa =
        tabulated != NULL ? *tabulated : logarithm_of(fx_fraction(kappa_of(lambda, s->rules)));
    const choice chosen = choose_for_fractions(window, fractions, lambda, log_kappa);
    /* Public: two trials' verdicts, ties and band hits. */
    if (declassify(chosen.sure != 0)) {
        out[0] = z_of_trial(window, chosen.first);
        out[1] = z_of_trial(window, chosen.second);
        window->next += chosen.second + 1;
    } else if (s->generator->plain) {
        sample_offsets_plainly(out, s, fractions, lambda);
    } else {
        out[0] = sample_offset_carefully(s, fractions[0], lambda, log_kappa);
        out[1] = sample_offset_carefully(s, fractions[1], lambda, log_kappa);
    }
}

#else

#define tabulate_leaves(table, lambdas, count, rules) ((void)0)
#define sample_offsets(out, s, fractions, lambda, tabulated) \
    ((void)(tabulated), sample_offsets_plainly(out, s, fractions, lambda))

#endif

#endif
