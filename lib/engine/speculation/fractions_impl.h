/* verdicts.h for an engine whose centres, lambdas and kappas are 64-bit fractions. They are cut
 * short to floats, which the guard band allows for. All is secret. */
#ifndef TERCEL_ENGINE_SPECULATION_FRACTIONS_IMPL_H
#define TERCEL_ENGINE_SPECULATION_FRACTIONS_IMPL_H

#include "engine/speculation/verdicts_impl.h"

typedef f64 kappa_logarithm;

/* Rounded down: the patterns of 1 + x for any fraction x, and of x for x >= 1/2. */
FORCE_INLINE f64 pattern_above_one(uint64_t x) { return (1023ULL << 52) + (x >> 12); }
FORCE_INLINE f64 pattern_above_half(uint64_t x) { return (1021ULL << 52) + (x >> 11); }

FORCE_INLINE vf estimate_of(uint64_t x) {
    return vf_sub(vf_splat(pattern_above_one(x)), vf_constant(1));
}

/* In place, for a count that log_kappas takes. */
FORCE_INLINE void take_logarithms(uint64_t *kappas, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kappas[i] = pattern_above_half(kappas[i]);
    }
    log_kappas(kappas, kappas, count, bits_from_double(1));
}

FORCE_INLINE kappa_logarithm logarithm_of(uint64_t kappa) {
    return log_kappa_of(pattern_above_half(kappa), bits_from_double(1));
}

FORCE_INLINE choice choose_for_fractions(const trial_window *window, const uint64_t centres[2],
                                         uint64_t lambda, kappa_logarithm log_kappa) {
    return choose_trials(window, estimate_of(centres[0]), estimate_of(centres[1]),
                         vf_splat(pattern_above_half(lambda)), vf_splat(log_kappa));
}

FORCE_INLINE finding find_for_fraction(trial_window *window, tercel_generator *generator,
                                       bool wide_draw, uint64_t centre, uint64_t lambda,
                                       kappa_logarithm log_kappa) {
    return find_trial(window, generator, wide_draw, estimate_of(centre),
                      vf_splat(pattern_above_half(lambda)), vf_splat(log_kappa));
}

/* The z of a trial, counted from the window's next. */
FORCE_INLINE int32_t z_of_trial(const trial_window *window, size_t trial) {
    return vf_trunc32(vf_splat(window->z[window->next + trial]));
}

#endif
