/* The sampler on its own, for tests. Built with TERCEL_PROBES only. */
#ifndef TERCEL_ENGINE_FIXED_PROBES_IMPL_H
#define TERCEL_ENGINE_FIXED_PROBES_IMPL_H

#include "engine/fixed/walk_impl.h"

/* A binary64 pattern below 2^30 in size, rounded towards zero. It is not constant time. */
static fx fx_from_pattern(uint64_t bits) {
    const uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | 1ULL << 52;
    fx x = fx_of((int32_t)(mantissa >> 22), mantissa << 42);
    for (uint64_t exponent = bits >> 52 & 0x7FF; exponent < 1023 + 30; exponent++) {
        x = fx_half(x);
    }
    return bits >> 63 != 0 ? fx_sub(fx_of(0, 0), x) : x;
}

static void probe_fixed_sampler(int32_t *out, const uint64_t *centres, const uint64_t *lambdas,
                                size_t pairs, const tercel_sampling_rules *rules,
                                tercel_generator *generator) {
    sampler s;
    start_sampler(&s, generator, rules->wide_draw, acceptance);
    for (size_t i = 0; i < pairs; i++, centres += 2, out += 2) {
        const fx re = fx_from_pattern(centres[0]), im = fx_from_pattern(centres[1]);
        sampler_leaf leaf = fixed_leaf(re, im, fx_fraction(fx_from_pattern(lambdas[i])), rules);
        sample_z(&s, &leaf);
        out[0] = fx_floor(re) + leaf.z[0];
        out[1] = fx_floor(im) + leaf.z[1];
    }
    if (!s.window.exposed) {
        expose_window(&s.window); /* so that a test sees how much was read */
    }
}

#endif
