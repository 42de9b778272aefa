/* ffSampling on a fractional target. All is secret but what samplerz.h shows, and the verdict on a
 * key.
 *
 * Only the *correction* to the target is transformed: what earlier samples added to it. The
 * target's own coefficients join at the leaves. A walk replaces the correction by the *remainder*,
 * which is the corrected target less the sample. */
#ifndef TERCEL_ENGINE_FIXED_WALK_IMPL_H
#define TERCEL_ENGINE_FIXED_WALK_IMPL_H

#include "engine/fixed/samplerz_impl.h"

typedef struct {
    sampler sampler;
    fx_slot *t;           /* the correction, n/2 slots */
    int16_t *z;           /* the target's floors mod q, which become the samples */
    const int16_t *rests; /* q times the target's fractions */
    size_t slots;
    bool mirrored;
    const uint64_t *lambdas; /* of a stored tree's leaves, by slot */
    const uint64_t *table;   /* from tabulate_leaves, for those */
    bool refused;            /* a leaf was out of range, and the walk has stopped */
} walk_state;

/* 2^96 / q, rounded down. */
#define INVERSE_Q_FRACTION 0x00055538E425E9E0U
#define INVERSE_Q_REST 0x75FD8AB7U

/* Of coefficient i, whose correction is in the cell. */
FORCE_INLINE fx centre_of(const walk_state *w, const fx_cell *cell, size_t i) {
    const uint32_t rest = (uint16_t)w->rests[i];
    const uint64_t own = rest * INVERSE_Q_FRACTION + high_limb_of_product(rest, INVERSE_Q_REST);
    const fx centre = fx_add(fx_load(cell), fx_of(0, own));
    TERCEL_ASSERT(fx_within(centre, 26));
    return centre;
}

FORCE_INLINE void keep_sample(walk_state *w, fx_cell *cell, size_t i, fx centre, int32_t offset,
                              MAYBE_UNUSED uint64_t lambda) {
    fx_store(cell, fx_of(-offset, fx_fraction(centre)));
    divide_by_q(&w->z[i], (int32_t)((uint32_t)fx_floor(centre) + (uint32_t)(offset + w->z[i])));
#ifdef TERCEL_OBSERVED
    tercel_fixed_sample_record record = {fx_fraction(centre), lambda, offset};
    TERCEL_OBSERVE(TERCEL_EVENT_FIXED_SAMPLE, &record, sizeof record);
#endif
}

NEVER_INLINE static void sample_fixed_leaf(walk_state *w, fx_slot *t, uint64_t lambda,
                                           const uint64_t *tabulated) {
    const size_t i = (size_t)(t - w->t);
    const fx re = centre_of(w, &t->re, i), im = centre_of(w, &t->im, i + w->slots);
    const uint64_t fractions[2] = {fx_fraction(re), fx_fraction(im)};
    int32_t offsets[2];
    sample_offsets(offsets, &w->sampler, fractions, lambda, tabulated);
    keep_sample(w, &t->re, i, re, offsets[0], lambda);
    keep_sample(w, &t->im, i + w->slots, im, offsets[1], lambda);
}

/* Adds rho times the odd slot to the even one, or takes it off. */
FIXED_STEP void correct(fx_slot *even, const fx_slot *odd, const fx_cell *rho, bool subtract) {
    const fx ratio = fx_load(rho);
    UNROLL
    for (size_t part = 0; part < 2; part++) {
        fx_cell *cell = part == 0 ? &even->re : &even->im;
        const fx change = fx_mul(fx_load(part == 0 ? &odd->re : &odd->im), ratio),
                 old = fx_load(cell);
        fx_store(cell, subtract ? fx_sub(old, change) : fx_add(old, change));
    }
}

/* A node has 2 half slots at t, `stride` apart, and its rho are `step` apart. These three come
 * before, between and after the walks of its odd and its even half. */
NEVER_INLINE static void split_node(fx_slot *t, size_t stride, size_t half) {
    if (DONE_IN_LANES(half, split_in_lanes(t, stride, half))) {
        return;
    }
    for (size_t j = 0; j < half; j++, t += 2 * stride) {
        split_slots(t, t + stride, half, j);
    }
}

NEVER_INLINE static void turn_node(fx_slot *t, size_t stride, size_t half, const fx_cell *rho,
                                   size_t step, bool mirrored) {
    if (DONE_IN_LANES(half, turn_in_lanes(t, stride, half, rho, step, mirrored))) {
        return;
    }
    for (size_t j = 0; j < half; j++, t += 2 * stride) {
        twist(&t[stride].re, &t[stride].im, half, j);
        correct(t, t + stride, rho + j * step, mirrored);
    }
}

NEVER_INLINE static void merge_node(fx_slot *t, size_t stride, size_t half, const fx_cell *rho,
                                    size_t step, bool mirrored) {
    if (DONE_IN_LANES(half, merge_in_lanes(t, stride, half, rho, step, mirrored))) {
        return;
    }
    for (size_t j = 0; j < half; j++, t += 2 * stride) {
        correct(t, t + stride, rho + j * step, !mirrored);
        join_slots(t, t + stride);
    }
}

/* The first walk's correction is 0 until its first leaf, and nothing reads the last remainders. */
FORCE_INLINE bool needs_split(const walk_state *w, const fx_slot *t, size_t stride) {
    return !w->mirrored || t != w->t + stride - 1;
}

FORCE_INLINE bool needs_merge(const walk_state *w, const fx_slot *t) {
    return w->mirrored || t != w->t;
}

/* A stored tree has n/4 rho for each level. Its nodes interleave as their slots do, with the right
 * child as the odd one, so the mirror image of node i of `stride` is stride - 1 - i. */
static void walk_stored(walk_state *w, fx_slot *t, unsigned log_slots, const fx_cell *level) {
    const size_t stride = w->slots >> log_slots, node = (size_t)(t - w->t);
    if (log_slots == 0) {
        sample_fixed_leaf(w, t, w->lambdas[node], &w->table[node]);
        return;
    }
    const size_t half = (size_t)1 << (log_slots - 1);
    const fx_cell *rho = level + (w->mirrored ? stride - 1 - node : node);
    if (needs_split(w, t, stride)) {
        split_node(t, stride, half);
    }
    walk_stored(w, t + stride, log_slots - 1, level + w->slots / 2);
    turn_node(t, stride, half, rho, stride, w->mirrored);
    walk_stored(w, t, log_slots - 1, level + w->slots / 2);
    if (needs_merge(w, t)) {
        merge_node(t, stride, half, rho, stride, w->mirrored);
    }
}

NEVER_INLINE static void sample_rebuilt_leaf(walk_state *w, fx_slot *t, const fx_cell *leaf) {
    uint32_t invalid = w->refused;
    const uint64_t lambda =
        leaf_lambda(&invalid, leaf, fx_inverse_root(fx_load(leaf)), w->mirrored, w->sampler.rules);
    w->refused = !declassify_is_zero(invalid); /* Public: the same for every valid key. */
    if (!w->refused) {
        sample_fixed_leaf(w, t, lambda, NULL);
    }
}

/* The child that is walked first goes to `spare`. The other one and rho replace the diagonal. */
NEVER_INLINE static void decompose_node(fx_cell *diagonal, size_t step, size_t half, fx_cell *spare,
                                        bool mirrored) {
    for (size_t j = 0; j < half; j++, diagonal += 2 * step) {
        decompose(mirrored ? &spare[j] : diagonal, mirrored ? diagonal : &spare[j], diagonal + step,
                  diagonal, step);
    }
}

/* The small walk. It overwrites the diagonal, whose slots are `step` apart, and as many spare
 * cells.
 */
static void walk_rebuilding(walk_state *w, fx_slot *t, unsigned log_slots, fx_cell *diagonal,
                            size_t step, fx_cell *spare) {
    if (log_slots == 0) {
        sample_rebuilt_leaf(w, t, diagonal);
        return;
    }
    const size_t half = (size_t)1 << (log_slots - 1), stride = w->slots >> log_slots;
    decompose_node(diagonal, step, half, spare, w->mirrored);
    if (needs_split(w, t, stride)) {
        split_node(t, stride, half);
    }
    walk_rebuilding(w, t + stride, log_slots - 1, spare, 1, spare + half);
    turn_node(t, stride, half, diagonal + step, 2 * step, w->mirrored);
    walk_rebuilding(w, t, log_slots - 1, diagonal, 2 * step, spare);
    if (needs_merge(w, t)) {
        merge_node(t, stride, half, diagonal + step, 2 * step, w->mirrored);
    }
}

/* Readies the walk for z1, on the mirrored tree and with no correction. */
static void start_walks(walk_state *w, int16_t *z, const int16_t *rests, fx_slot *t,
                        const tercel_sampling_rules *rules, tercel_generator *generator) {
    const size_t n = (size_t)1 << rules->logn;
    memset(w, 0, sizeof *w);
    memset(t, 0, n / 2 * sizeof *t);
    start_sampler(&w->sampler, generator, rules);
    w->t = t;
    w->z = z + n;
    w->rests = rests + n;
    w->slots = n / 2;
    w->mirrored = true;
}

/* Readies the walk for z0, whose correction is the first walk's remainder times the root's L. */
NEVER_INLINE static void turn_root(walk_state *w, const fx_slot *L) {
    w->z -= 2 * w->slots;
    w->rests -= 2 * w->slots;
    w->mirrored = false;
    if (DONE_IN_LANES(w->slots, multiply_in_lanes(w->t, L, w->slots))) {
        return;
    }
    for (size_t j = 0; j < w->slots; j++) {
        const fx re = fx_load(&w->t[j].re), im = fx_load(&w->t[j].im);
        const fx l_re = fx_load(&L[j].re), l_im = fx_load(&L[j].im);
        fx_store(&w->t[j].re, fx_sub(fx_mul(re, l_re), fx_mul(im, l_im)));
        fx_store(&w->t[j].im, fx_add(fx_mul(re, l_im), fx_mul(im, l_re)));
    }
}

#endif
