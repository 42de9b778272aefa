/* The sampler's parts on their own, for tests and benchmarks. Built with TERCEL_PROBES only. */
#ifndef TERCEL_ENGINE_BINARY64_PROBES_IMPL_H
#define TERCEL_ENGINE_BINARY64_PROBES_IMPL_H

#include "engine/binary64/samplerz_impl.h"

static void probe_sampler(int32_t *out, const f64 *centres, const f64 *lambdas, size_t pairs,
                          const tercel_sampling_rules *rules, tercel_generator *generator) {
    sampler s;
    start_sampler(&s, generator, rules);
    for (size_t i = 0; i < pairs; i++) {
        const f64 log_kappa = log_kappa_of(lambdas[i], rules->sigma_min);
        vc pair = vc_get(slots_at(centres + 2 * i, 1), 0, false);
        sample_pair(out + 2 * i, &s, pair, &lambdas[i], &log_kappa);
    }
#if SPECULATES
    close_window(&s.window, generator);
#endif
}

static void probe_base_sampler(int32_t *out, const uint8_t *trials, size_t count, bool wide_draw) {
    if (wide_draw) {
        parse_trials(out, NULL, NULL, trials, count, true);
    } else {
        parse_trials(out, NULL, NULL, trials, count, false);
    }
}

#endif
