/* The sampler's parts on their own, for tests and benchmarks. Built with TERCEL_PROBES only. */
#ifndef TERCEL_ENGINE_BINARY64_PROBES_IMPL_H
#define TERCEL_ENGINE_BINARY64_PROBES_IMPL_H

#include "engine/binary64/leaf_impl.h"

static void probe_sampler(int32_t *out, const f64 *centres, const f64 *lambdas, size_t pairs,
                          const tercel_sampling_rules *rules, tercel_generator *generator) {
    sampler s;
    start_sampler(&s, generator, rules->wide_draw, ber_exp);
    for (size_t i = 0; i < pairs; i++) {
        const vc pair = vc_get(slots_at(centres + 2 * i, 1), 0, false);
        sample_pair(out + 2 * i, &s, pair, lambdas[i], rules->sigma_min);
    }
    if (!s.window.exposed) {
        expose_window(&s.window); /* so that a test sees how much was read */
    }
}

FORCE_INLINE void exact_candidates(uint8_t *out, const uint8_t *bytes, size_t count,
                                   bool wide_draw) {
    for (size_t i = 0; i < count; i++, bytes++) {
        const uint32_t words[3] = {load_le32(bytes), load_le32(bytes + 4),
                                   (uint32_t)(bytes[8] | bytes[9] << 8)};
        out[i] = (uint8_t)exact_candidate(words, wide_draw);
    }
}

static void probe_base_sampler(uint8_t *out, const uint8_t *bytes, size_t count, bool wide_draw) {
#ifdef VECTOR_BYTES
    candidates_at_every_byte(out, bytes, count, wide_draw);
#else
    wide_draw ? exact_candidates(out, bytes, count, true)
              : exact_candidates(out, bytes, count, false);
#endif
}

#endif
