/* SamplerZ on the two centres of a leaf. Vector layers speculate: they test both centres against
 * trials parsed ahead, and leave only ties and near-ties to the plain sampler. */
#ifndef TERCEL_ENGINE_BINARY64_SAMPLERZ_H
#define TERCEL_ENGINE_BINARY64_SAMPLERZ_H

#include "arch/complex.h"
#include "engine/binary64/berexp.h"

/* How many trials a pair is tested against: 0, or a multiple of VF_LANES up to 8. */
#define SPECULATION (VF_LANES == 1 ? 0 : 8)

/* On narrow vectors the first centre gets fewer: it rejects six in a row once in 170 times. */
#define FIRST_SPECULATION (VF_LANES == 2 ? 6 : SPECULATION)

#if SPECULATION
#include "engine/binary64/trial_window.h"
#elif REPLACED(parse_trials)
#define BATCHED_TRIALS
#include "engine/binary64/trial_batch.h"
#endif

typedef struct {
#if SPECULATION
    trial_window window;
#elif defined(BATCHED_TRIALS)
    trial_batch batch;
#endif
    tercel_generator *generator;
    const tercel_sampling_rules *rules;
} sampler;

ALWAYS_INLINE void start_sampler(sampler *s, tercel_generator *generator,
                                 const tercel_sampling_rules *rules) {
    s->generator = generator;
    s->rules = rules;
#if SPECULATION
    s->window.next = s->window.count = 0;
    append_sentinels(&s->window);
#elif defined(BATCHED_TRIALS)
    s->batch.next = s->batch.count = 0;
#endif
}

/* A sound sampler fails this many trials with probability below 2^-300; one with a damaged centre
 * or leaf may fail them all. It then gives a sample so far out that the attempt reports a fault. */
#define MAX_TRIALS 256
#define FAULTY_SAMPLE 4096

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

ALWAYS_INLINE vc sample_pair_plainly(int32_t out[2], sampler *s, vc centres, vf lambda) {
    const plain_leaf leaf = plain_leaf_of(lambda, s->rules);
    out[0] = sampler_z(s, centres.re, &leaf);
    out[1] = sampler_z(s, centres.im, &leaf);
    return (vc){vf_from_int(out[0]), vf_from_int(out[1])};
}

#if SPECULATION

/* 2 ln kappa for `count` leaves, a multiple of LOGS_AT_ONCE VF_LANES. */
static void log_kappas(f64 *out, const f64 *lambdas, size_t count, f64 sigma_min) {
    for (size_t i = 0; i < count; i += (size_t)LOGS_AT_ONCE * VF_LANES) {
        vf logs[LOGS_AT_ONCE];
        UNROLL
        for (size_t j = 0; j < LOGS_AT_ONCE; j++) {
            logs[j] = vf_mul(vf_load(lambdas + i + j * VF_LANES), vf_splat(sigma_min));
        }
        twice_log(logs);
        UNROLL
        for (size_t j = 0; j < LOGS_AT_ONCE; j++) {
            vf_store(out + i + j * VF_LANES, logs[j]);
        }
    }
}

/* The same for a single leaf. */
static f64 log_kappa_of(f64 lambda, f64 sigma_min) {
    vf logs[LOGS_AT_ONCE] = {vf_mul(vf_splat(lambda), vf_splat(sigma_min))};
    twice_log(logs);
    return vf_first(logs[0]);
}

/* Y = (lambda (z - fraction))^2 - 2 ln kappa. */
ALWAYS_INLINE vf y_of(vf z, vf fraction, vf lambda, vf log_kappa) {
    const vf scaled = vf_fnma_inexact(lambda, fraction, vf_mul(lambda, z));
    return vf_fma_inexact(scaled, scaled, vf_neg(log_kappa));
}

/* Bit i is for trial i from the window's next. */
typedef struct {
    uint32_t possible; /* not surely rejected */
    uint32_t sure;     /* surely accepted */
} verdicts;

ALWAYS_INLINE verdicts test_trials(const trial_window *window, size_t count, vf fraction, vf lambda,
                                   vf log_kappa) {
    enum { MOST = SPECULATION / VF_LANES };
    vf y[MOST], reject_from[MOST], accept_below[MOST];
    const size_t vectors = count / VF_LANES;
    UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const size_t at = window->next + i * VF_LANES;
        y[i] = y_of(vf_load(window->z + at), fraction, lambda, log_kappa);
        reject_from[i] = vf_load(window->reject_from + at);
        accept_below[i] = vf_load(window->accept_below + at);
    }
    return (verdicts){vf_less_each(y, reject_from, vectors),
                      vf_less_each(y, accept_below, vectors)};
}

ALWAYS_INLINE uint32_t lowest_bit(uint32_t mask) { return mask & (0 - mask); }

/* The declassified index of the lowest set bit, which must exist. */
ALWAYS_INLINE size_t first_set(uint32_t mask) {
#ifdef TERCEL_HOOKS
    mask = declassify(lowest_bit(mask)); /* Public: how many trials in a row were rejected. */
#endif
    return (size_t)__builtin_ctzll(mask);
}

/* One sample, through whatever stops the fast path: the window's end, a tie, or the guard band. */
static vf sample_carefully(sampler *s, vf centre, vf lambda, vf log_kappa) {
    trial_window *window = &s->window;
    const vf floor = vf_floor(centre), fraction = vf_sub(centre, floor);
    for (unsigned round = 0; round < MAX_TRIALS; round++) {
        if (window->next == window->count) {
            close_window(window, s->generator);
            fill_window(window, s->generator, s->rules->wide_draw);
        }
        if (window->count > 0) {
            const verdicts tested = test_trials(window, SPECULATION, fraction, lambda, log_kappa);
            const size_t skipped = first_set(tested.possible | 1U << SPECULATION);
            window->next = min_size(window->next + skipped, window->count);
            if (skipped == SPECULATION) {
                continue;
            }
            /* Public: this trial's verdict, unless it ties or hits the band. */
            if (declassify(tested.sure >> skipped & 1)) {
                return vf_add(floor, vf_splat(window->z[window->next++]));
            }
        }
        close_window(window, s->generator);
        append_sentinels(window);
        const plain_leaf leaf = plain_leaf_of(lambda, s->rules);
        int32_t z;
        if (plain_trial(&z, s->generator, fraction, &leaf, s->rules->wide_draw)) {
            return vf_add(floor, vf_from_int(z));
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

typedef struct {
    size_t first, second; /* counted from the window's next */
    uint32_t sure;        /* not 0 if both are surely accepted; secret, as are the other verdicts */
} choice;

/* Each centre takes the first trial left that it does not surely reject; one past those tested
 * stands in if there is none, and is never sure. Unless the first centre's trial is sure, the
 * trials that follow are not the second centre's, and may be parsed out of step: a verdict on them
 * would tell of other samples, so the second position is then a constant. */
ALWAYS_INLINE choice choose_trials(const trial_window *window, vc fraction, vf lambda,
                                   vf log_kappa) {
    const verdicts one = test_trials(window, FIRST_SPECULATION, fraction.re, lambda, log_kappa);
    const verdicts two = test_trials(window, SPECULATION, fraction.im, lambda, log_kappa);
    /* Without the barrier, GCC moves the lowest bit back into a mask register. */
    const uint32_t taken = hide32(one.sure) & lowest_bit(one.possible);
    const uint32_t left = two.possible & ~hide32(taken ^ (taken - 1));
    return (choice){first_set(one.possible | 1U << FIRST_SPECULATION),
                    first_set(left | 1U << SPECULATION), two.sure & lowest_bit(left)};
}

ALWAYS_INLINE vc choose_pair(int32_t out[2], sampler *s, vc centres, const f64 *lambda_at,
                             const f64 *log_kappa_at) {
    trial_window *window = &s->window;
    const vf lambda = vf_load_splat(lambda_at), log_kappa = vf_load_splat(log_kappa_at);
    const vc fraction = {vf_fraction(centres.re), vf_fraction(centres.im)};
    const choice chosen = choose_trials(window, fraction, lambda, log_kappa);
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

#ifdef TERCEL_HOOKS
static void observe_sample(f64 centre, f64 lambda, int32_t result) {
    tercel_sample_record record = {centre, lambda, result};
    TERCEL_OBSERVE(TERCEL_EVENT_SAMPLE, &record, sizeof record);
}
#endif

/* The samples for centres.re and then centres.im, as integers and as floats. */
ALWAYS_INLINE vc sample_pair(int32_t out[2], sampler *s, vc centres, const f64 *lambda_at,
                             const f64 *log_kappa_at) {
    TERCEL_ASSERT(
        vf_less(vf_mul(vf_splat(*lambda_at), vf_splat(s->rules->sigma_min)), vf_from_int(1)));
    vc result = choose_pair(out, s, centres, lambda_at, log_kappa_at);
#ifdef TERCEL_HOOKS
    observe_sample(vf_first(centres.re), *lambda_at, out[0]);
    observe_sample(vf_first(centres.im), *lambda_at, out[1]);
#endif
    return result;
}

#endif
