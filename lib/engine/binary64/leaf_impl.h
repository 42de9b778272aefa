/* A leaf of the walk, as SamplerZ takes it. All is secret. */
#ifndef TERCEL_ENGINE_BINARY64_LEAF_IMPL_H
#define TERCEL_ENGINE_BINARY64_LEAF_IMPL_H

#include "arch/complex_impl.h"
#include "engine/binary64/berexp_impl.h"
#include "engine/engine.h"
#include "sampler/samplerz_impl.h"

FORCE_INLINE void describe_width(sampler_leaf *leaf, vf lambda, f64 sigma_min) {
    leaf->lambda = to_fixed_point(lambda);
    leaf->kappa = to_fixed_point(vf_mul(lambda, vf_splat(sigma_min)));
    leaf->own_width = vf_first(vf_scale(vf_mul(lambda, lambda), -1));
}

/* Rounding can make a fraction 1. */
FORCE_INLINE void describe_fraction(sampler_leaf *leaf, size_t which, vf fraction) {
    leaf->own_fractions[which] = vf_first(fraction);
    leaf->fractions[which] = (uint64_t)vf_trunc64(vf_scale(fraction, 62));
}

FORCE_INLINE void observe_sample(f64 centre, f64 lambda, int32_t result) {
    tercel_sample_record record = {centre, lambda, result};
    TERCEL_OBSERVE(TERCEL_EVENT_SAMPLE, &record, sizeof record);
}

/* The samples for centres.re and then centres.im, as integers and as floats. */
FORCE_INLINE vc sample_pair(int32_t out[2], sampler *s, vc centres, f64 lambda, f64 sigma_min) {
    TERCEL_ASSERT(vf_less(vf_mul(vf_splat(lambda), vf_splat(sigma_min)), vf_from_int(1)));
    sampler_leaf leaf;
    describe_width(&leaf, vf_splat(lambda), sigma_min);
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const vf centre = i == 0 ? centres.re : centres.im;
        out[i] = vf_floor32(centre);
#if VF_LANES > 1
        describe_fraction(&leaf, i, vf_sub(centre, vf_floor(centre)));
#else
        describe_fraction(&leaf, i, vf_sub(centre, vf_from_int(out[i])));
#endif
    }
    sample_z(s, &leaf);
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        out[i] = (int32_t)((uint32_t)out[i] + (uint32_t)leaf.z[i]);
        observe_sample(vf_first(i == 0 ? centres.re : centres.im), lambda, out[i]);
    }
    return (vc){vf_from_int(out[0]), vf_from_int(out[1])};
}

#endif
