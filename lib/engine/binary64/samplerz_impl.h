/* SamplerZ on the two centres of a leaf. Vector layers speculate: they test both centres against
 * trials parsed ahead, and leave only ties and near-ties to the plain sampler. */
#ifndef TERCEL_ENGINE_BINARY64_SAMPLERZ_IMPL_H
#define TERCEL_ENGINE_BINARY64_SAMPLERZ_IMPL_H

#include "arch/complex_impl.h"
#include "engine/binary64/berexp_impl.h"
#include "engine/sampler_state_impl.h"

#ifdef BATCHED_TRIALS
/* What plain_trial gives. */
FORCE_INLINE bool batched_trial(int32_t *z, trial_batch *batch, tercel_generator *generator,
                                vf fraction, const plain_leaf *leaf, bool wide_draw) {
    if (!draw_from_batch(z, batch, generator, wide_draw)) {
        return plain_trial(z, generator, fraction, leaf, wide_draw);
    }
    const int32_t below = *z - 1; /* z0, or its complement */
    return ber_exp(*z, (uint32_t)below ^ sign_mask((uint32_t)below), generator, fraction, leaf);
}
#endif

/* SamplerZ, as the specification has it. */
static int32_t sampler_z(sampler *s, vf centre, const plain_leaf *leaf) {
    int32_t floor = vf_floor32(centre), z;
    vf fraction = vf_sub(centre, vf_from_int(floor));
    for (unsigned trial = 0; trial < MAX_TRIALS; trial++) {
#ifdef BATCHED_TRIALS
        if (batched_trial(&z, &s->batch, s->generator, fraction, leaf, s->rules->wide_draw)) {
#else
        if (plain_trial(&z, s->generator, fraction, leaf, s->rules->wide_draw)) {
#endif
            return (int32_t)((uint32_t)floor + (uint32_t)z);
        }
    }
    return (int32_t)((uint32_t)floor + FAULTY_SAMPLE);
}

FORCE_INLINE vc sample_pair_plainly(int32_t out[2], sampler *s, vc centres, vf lambda) {
    const plain_leaf leaf = plain_leaf_of(lambda, s->rules);
    out[0] = sampler_z(s, centres.re, &leaf);
    out[1] = sampler_z(s, centres.im, &leaf);
    return (vc){vf_from_int(out[0]), vf_from_int(out[1])};
}

#if SPECULATES

/* One sample, through whatever stops the fast path: the window's end, a tie, or the guard band. */
static vf sample_carefully(sampler *s, vf centre, vf lambda, vf log_kappa) {
    trial_window *window = &s->window;
    const vf floor = vf_floor(centre), fraction = vf_sub(centre, floor);
    for (unsigned round = 0; round < MAX_TRIALS; round++) {
        const finding found =
            find_trial(window, s->generator, s->rules->wide_draw, fraction, lambda, log_kappa);
        if (found == SURELY_ACCEPTED) {
            return vf_add(floor, vf_splat(window->z[window->next++]));
        }
        if (found == IN_DOUBT) {
            const plain_leaf leaf = plain_leaf_of(lambda, s->rules);
            int32_t z;
            if (plain_trial(&z, s->generator, fraction, &leaf, s->rules->wide_draw)) {
                return vf_add(floor, vf_from_int(z));
            }
        }
    }
    return vf_add(floor, vf_from_int(FAULTY_SAMPLE));
}

/* Takes and gives plain values, so that the fast path keeps its vectors in registers. */
NEVER_INLINE static void sample_pair_carefully(f64 pair[2], sampler *s, const f64 *lambda_at,
                                               const f64 *log_kappa_at) {
    const f64 lambda = *lambda_at, log_kappa = *log_kappa_at;
    if (s->generator->plain) {
        int32_t unused[2];
        vc centres = {vf_splat(pair[0]), vf_splat(pair[1])};
        vc_put(slots_at(pair, 1), 0, sample_pair_plainly(unused, s, centres, vf_splat(lambda)),
               false);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        pair[i] =
            vf_first(sample_carefully(s, vf_splat(pair[i]), vf_splat(lambda), vf_splat(log_kappa)));
    }
}

FORCE_INLINE vc choose_pair(int32_t out[2], sampler *s, vc centres, const f64 *lambda_at,
                            const f64 *log_kappa_at) {
    trial_window *window = &s->window;
    const vf lambda = vf_load_splat(lambda_at), log_kappa = vf_load_splat(log_kappa_at);
    const vc fraction = {vf_fraction(centres.re), vf_fraction(centres.im)};
    const choice chosen = choose_trials(window, fraction.re, fraction.im, lambda, log_kappa);
    const f64 *z = window->z + window->next;
    vc result = vc_add((vc){vf_floor(centres.re), vf_floor(centres.im)},
                       (vc){vf_load_splat(z + chosen.first), vf_load_splat(z + chosen.second)});

    /* Public: two trials' verdicts, ties and band hits. */
    if (UNLIKELY(!declassify(chosen.sure != 0))) {
        f64 pair[2] = {vf_first(centres.re), vf_first(centres.im)};
        sample_pair_carefully(pair, s, lambda_at, log_kappa_at);
        result = vc_get(slots_at(pair, 1), 0, false);
    } else {
        window->next += chosen.second + 1;
    }
    out[0] = vf_trunc32(result.re);
    out[1] = vf_trunc32(result.im);
    return result;
}

#else

#define log_kappas(out, lambdas, count, sigma_min) ((void)0)
#define log_kappa_of(lambda, sigma_min) 0

static vc choose_pair(int32_t out[2], sampler *s, vc centres, const f64 *lambda_at,
                      const f64 *log_kappa_at) {
    (void)log_kappa_at;
    return sample_pair_plainly(out, s, centres, vf_splat(*lambda_at));
}

#endif

#ifdef TERCEL_OBSERVED
static void observe_sample(f64 centre, f64 lambda, int32_t result) {
    tercel_sample_record record = {centre, lambda, result};
    TERCEL_OBSERVE(TERCEL_EVENT_SAMPLE, &record, sizeof record);
}
#endif

/* The samples for centres.re and then centres.im, as integers and as floats. */
FORCE_INLINE vc sample_pair(int32_t out[2], sampler *s, vc centres, const f64 *lambda_at,
                            const f64 *log_kappa_at) {
    TERCEL_ASSERT(
        vf_less(vf_mul(vf_splat(*lambda_at), vf_splat(s->rules->sigma_min)), vf_from_int(1)));
    vc result = choose_pair(out, s, centres, lambda_at, log_kappa_at);
#ifdef TERCEL_OBSERVED
    observe_sample(vf_first(centres.re), *lambda_at, out[0]);
    observe_sample(vf_first(centres.im), *lambda_at, out[1]);
#endif
    return result;
}

#endif
