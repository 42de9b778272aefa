/* The sampler on its own, for tests. Built with TERCEL_PROBES only. */
#ifndef TERCEL_ENGINE_ROUNDING_PROBES_IMPL_H
#define TERCEL_ENGINE_ROUNDING_PROBES_IMPL_H

#include "engine/rounding/walk_impl.h"

static void probe_rounding(int32_t *out, const f64 *centres, const f64 *lambdas, size_t pairs,
                           MAYBE_UNUSED const tercel_sampling_rules *rules,
                           tercel_generator *generator) {
    enum { LEAVES = 256 };
    static const int16_t no_point[CHACHA_KEY_BYTES / 2];
    _Alignas(64) f64 planes[NOISE_BYTES(2 * LEAVES) / 8], lambda[LEAVES], sigma[LEAVES];
    noise_source storage, *source = &storage;
    start_noise(source, &(tercel_sampling){.point = no_point, .generator = generator}, planes);
    const rounding_walk walk = {.noise = planes, .lambda = lambda};
    for (size_t i = 0; i < pairs; i++) {
        for (size_t k = 0; i % LEAVES == 0 && k < LEAVES; k++) {
            lambda[k] = lambdas[min_size(i + k, pairs - 1)];
            sigma[k] = vf_first(vf_reciprocal(vf_splat(lambda[k])));
        }
        if (i % LEAVES == 0) {
            draw_noise(&source, 1, (leaf_widths){lambda, sigma}, 9);
        }
        /* With a target of 0, the remainder is minus the sample. */
        block_state b = {.walks = {&walk},
                         .positions = 1,
                         .signatures = 1,
                         .number = i % LEAVES,
                         .count = LEAVES / 4};
        const vz remainder = round_leaf(&b, 0, vz_of(centres[2 * i], centres[2 * i + 1]));
        for (size_t part = 0; part < 2; part++) {
            out[2 * i + part] = -vf_trunc32(vf_splat(vz_part(remainder, part)));
        }
    }
}

#endif
