/* SamplerZ in fixed point. Timing shows each trial's outcome and ties, and on vector layers what
 * docs/sampler.md adds. Those estimate in binary64, which only chooses the path. */
#ifndef TERCEL_ENGINE_FIXED_SAMPLERZ_IMPL_H
#define TERCEL_ENGINE_FIXED_SAMPLERZ_IMPL_H

#include "engine/base_sampler_impl.h"
#include "engine/fixed/berexp_impl.h"
#include "engine/fixed/tree_impl.h"
#include "engine/sampler_state_impl.h"

#if SPECULATES
#include "engine/speculation/fractions_impl.h"
#endif

/* The next trial's z. */
FORCE_INLINE int32_t draw_candidate(sampler *s) {
    tercel_generator *generator = s->generator;
    const bool wide = s->rules->wide_draw;
#ifdef BATCHED_TRIALS
    int32_t z;
    if (draw_from_batch(&z, &s->batch, generator, wide)) {
        return z;
    }
#endif
    const uint8_t *bytes = generator_read(generator, DRAW_BYTES);
    const vw words[3] = {vw_splat(load_le32(bytes)), vw_splat(load_le32(bytes + 4)),
                         vw_splat(load_le32(bytes + 6) >> 16)};
    return (int32_t)vw_first(signed_sample(base_sample(words, wide), words, wide));
}

/* The sample, less the floor of its centre. */
KERNEL int32_t sample_offset(sampler *s, uint64_t fraction, uint64_t lambda, uint64_t kappa) {
    for (unsigned trial = 0; trial < MAX_TRIALS; trial++) {
        const int32_t z = draw_candidate(s);
        if (draws_below(s->generator, acceptance(z, fraction, lambda, kappa))) {
            return z;
        }
    }
    return FAULTY_SAMPLE;
}

FORCE_INLINE void sample_offsets_plainly(int32_t out[2], sampler *s, const uint64_t fractions[2],
                                         uint64_t lambda) {
    const uint64_t kappa = fx_fraction(kappa_of(lambda, s->rules));
    out[0] = sample_offset(s, fractions[0], lambda, kappa);
    out[1] = sample_offset(s, fractions[1], lambda, kappa);
}

#if SPECULATES

/* One sample, through whatever stops the fast path: the window's end, a tie, or the guard band. */
NEVER_INLINE static int32_t sample_offset_carefully(sampler *s, uint64_t fraction, uint64_t lambda,
                                                    kappa_logarithm log_kappa) {
    trial_window *window = &s->window;
    for (unsigned round = 0; round < MAX_TRIALS; round++) {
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
    return FAULTY_SAMPLE;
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
FORCE_INLINE void sample_offsets(int32_t out[2], sampler *s, const uint64_t fractions[2],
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
