/* Tests centres against a window of trials, in logarithms, for either engine (docs/sampler.md).
 * What is neither surely accepted nor surely rejected is left to the engine's exact BerExp. */
#ifndef TERCEL_ENGINE_SPECULATION_VERDICTS_IMPL_H
#define TERCEL_ENGINE_SPECULATION_VERDICTS_IMPL_H

#include "engine/speculation/trial_window_impl.h"

/* How many trials a pair is tested against: a multiple of VF_LANES, up to 8. */
#define SPECULATION 8

/* On narrow vectors the first centre gets fewer: it rejects six in a row once in 170 times. */
#define FIRST_SPECULATION (VF_LANES == 2 ? 6 : SPECULATION)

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
FORCE_INLINE vf y_of(vf z, vf fraction, vf lambda, vf log_kappa) {
    const vf scaled = vf_fnma_inexact(lambda, fraction, vf_mul(lambda, z));
    return vf_fma_inexact(scaled, scaled, vf_neg(log_kappa));
}

/* Bit i is for trial i from the window's next. */
typedef struct {
    uint32_t possible; /* not surely rejected */
    uint32_t sure;     /* surely accepted */
} verdicts;

FORCE_INLINE verdicts test_trials(const trial_window *window, size_t count, vf fraction, vf lambda,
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

FORCE_INLINE uint32_t lowest_bit(uint32_t mask) { return mask & (0 - mask); }

/* The declassified index of the lowest set bit, which must exist. */
FORCE_INLINE size_t first_set(uint32_t mask) {
#ifdef TERCEL_OBSERVED
    mask = declassify(lowest_bit(mask)); /* Public: how many trials in a row were rejected. */
#endif
    return (size_t)__builtin_ctzll(mask);
}

typedef struct {
    size_t first, second; /* counted from the window's next */
    uint32_t sure;        /* not 0 if both are surely accepted; secret, as are the other verdicts */
} choice;

/* Each centre takes the first trial left that it does not surely reject; one past those tested
 * stands in if there is none, and is never sure. Unless the first centre's trial is sure, the
 * trials that follow are not the second centre's, and may be parsed out of step: a verdict on them
 * would tell of other samples, so the second position is then a constant. */
FORCE_INLINE choice choose_trials(const trial_window *window, vf first, vf second, vf lambda,
                                  vf log_kappa) {
    const verdicts one = test_trials(window, FIRST_SPECULATION, first, lambda, log_kappa);
    const verdicts two = test_trials(window, SPECULATION, second, lambda, log_kappa);
    /* Without the barrier, GCC moves the lowest bit back into a mask register. */
    const uint32_t taken = hide32(one.sure) & lowest_bit(one.possible);
    const uint32_t left = two.possible & ~hide32(taken ^ (taken - 1));
    return (choice){first_set(one.possible | 1U << FIRST_SPECULATION),
                    first_set(left | 1U << SPECULATION), two.sure & lowest_bit(left)};
}

typedef enum { ALL_REJECTED, SURELY_ACCEPTED, IN_DOUBT } finding;

/* For one centre, passes over up to SPECULATION rejected trials and judges the next. An accepted
 * one is the window's next. One in doubt is the generator's next, and the window is then empty. */
FORCE_INLINE finding find_trial(trial_window *window, tercel_generator *generator, bool wide_draw,
                                vf fraction, vf lambda, vf log_kappa) {
    if (window->next == window->count) {
        close_window(window, generator);
        fill_window(window, generator, wide_draw);
    }
    if (window->count > 0) {
        const verdicts tested = test_trials(window, SPECULATION, fraction, lambda, log_kappa);
        const size_t skipped = first_set(tested.possible | 1U << SPECULATION);
        window->next = min_size(window->next + skipped, window->count);
        if (skipped == SPECULATION) {
            return ALL_REJECTED;
        }
        /* Public: this trial's verdict, unless it ties or hits the band. */
        if (declassify(tested.sure >> skipped & 1)) {
            return SURELY_ACCEPTED;
        }
    }
    close_window(window, generator);
    append_sentinels(window);
    return IN_DOUBT;
}

#endif
