/* The state of a walk, and its leaves as SamplerZ takes them. All is secret. */
#ifndef TERCEL_ENGINE_FIXED_LEAVES_IMPL_H
#define TERCEL_ENGINE_FIXED_LEAVES_IMPL_H

#include "engine/fixed/berexp_impl.h"
#include "engine/fixed/tree_impl.h"
#include "sampler/samplerz_impl.h"

typedef struct {
    sampler sampler;
    const tercel_sampling_rules *rules;
    fx_slot *t;           /* the correction, n/2 slots */
    int16_t *z;           /* the target's floors mod q, which become the samples */
    const int16_t *rests; /* q times the target's fractions */
    size_t slots;
    bool mirrored;
    const fx_cell *tree;     /* if it is stored */
    const uint64_t *lambdas; /* of its leaves, by slot */
    bool refused;            /* a leaf was out of range, and the walk has stopped */
} walk_state;

/* 2^96 / q, rounded down. */
#define INVERSE_Q_FRACTION 0x00055538E425E9E0U
#define INVERSE_Q_REST 0x75FD8AB7U

/* Of coefficient i, whose correction is in the cell. */
FIXED_STEP fx centre_of(const walk_state *w, const fx_cell *cell, size_t i) {
    const uint32_t rest = (uint16_t)w->rests[i];
    const uint64_t own = rest * INVERSE_Q_FRACTION + high_limb_of_product(rest, INVERSE_Q_REST);
    const fx centre = fx_add(fx_load(cell), fx_of(0, own));
    TERCEL_ASSERT(fx_within(centre, 26));
    return centre;
}

FIXED_STEP void keep_sample(walk_state *w, fx_cell *cell, size_t i, fx centre, int32_t offset,
                            MAYBE_UNUSED uint64_t lambda) {
    fx_store(cell, fx_of(-offset, fx_fraction(centre)));
    divide_by_q(&w->z[i], (int32_t)((uint32_t)fx_floor(centre) + (uint32_t)(offset + w->z[i])));
#ifdef TERCEL_OBSERVED
    tercel_fixed_sample_record record = {fx_fraction(centre), lambda, offset};
    TERCEL_OBSERVE(TERCEL_EVENT_FIXED_SAMPLE, &record, sizeof record);
#endif
}

FORCE_INLINE sampler_leaf fixed_leaf(fx re, fx im, uint64_t lambda,
                                     const tercel_sampling_rules *rules) {
    return (sampler_leaf){.lambda = lambda,
                          .kappa = fx_fraction(kappa_of(lambda, rules)),
                          .fractions = {fx_fraction(re) >> 2, fx_fraction(im) >> 2},
                          .own_width = lambda,
                          .own_fractions = {fx_fraction(re), fx_fraction(im)}};
}

NEVER_INLINE static void sample_fixed_leaf(walk_state *w, fx_slot *t, uint64_t lambda) {
    const size_t i = (size_t)(t - w->t);
    const fx re = centre_of(w, &t->re, i), im = centre_of(w, &t->im, i + w->slots);
    sampler_leaf leaf = fixed_leaf(re, im, lambda, w->rules);
    sample_z(&w->sampler, &leaf);
    keep_sample(w, &t->re, i, re, leaf.z[0], lambda);
    keep_sample(w, &t->im, i + w->slots, im, leaf.z[1], lambda);
}

#endif
