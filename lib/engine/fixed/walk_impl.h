/* ffSampling on a fractional target. All is secret but what SamplerZ shows, and the verdict on a
 * key.
 *
 * Only the *correction* to the target is transformed: what earlier samples added to it. The
 * target's own coefficients join at the leaves. A walk replaces the correction by the *remainder*,
 * which is the corrected target less the sample. */
#ifndef TERCEL_ENGINE_FIXED_WALK_IMPL_H
#define TERCEL_ENGINE_FIXED_WALK_IMPL_H

#include "engine/fixed/leaves_impl.h"

/* Adds rho times the odd slot to the even one, or takes it off. */
#ifdef OWN_slot_arithmetic
FORCE_INLINE void correct(fx_slot *even, const fx_slot *odd, const fx_cell *rho, bool subtract) {
    add_ratio_of_limbs(even, odd, rho, subtract);
}
#else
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
#endif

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
static void walk_stored(walk_state *w, size_t node, unsigned log_slots, size_t level) {
    fx_slot *t = w->t + node;
    if (log_slots == 0) {
        sample_fixed_leaf(w, t, w->lambdas[node]);
        return;
    }
    const size_t stride = w->slots >> log_slots, half = (size_t)1 << (log_slots - 1);
    const fx_cell *rho = w->tree + level + (w->mirrored ? stride - 1 - node : node);
    if (needs_split(w, t, stride)) {
        split_node(t, stride, half);
    }
    walk_stored(w, node + stride, log_slots - 1, level + w->slots / 2);
    turn_node(t, stride, half, rho, stride, w->mirrored);
    walk_stored(w, node, log_slots - 1, level + w->slots / 2);
    if (needs_merge(w, t)) {
        merge_node(t, stride, half, rho, stride, w->mirrored);
    }
}

NEVER_INLINE static void sample_rebuilt_leaf(walk_state *w, fx_slot *t, const fx_cell *leaf) {
    uint32_t invalid = w->refused;
    const uint64_t lambda = leaf_lambda(&invalid, leaf, leaf_root(leaf), w->mirrored, w->rules);
    w->refused = !declassify_is_zero(invalid); /* Public: the same for every valid key. */
    if (!w->refused) {
        sample_fixed_leaf(w, t, lambda);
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
    start_sampler(&w->sampler, generator, rules->wide_draw, acceptance);
    w->rules = rules;
    w->t = t;
    w->z = z + n;
    w->rests = rests + n;
    w->slots = n / 2;
    w->mirrored = true;
}

FORCE_INLINE void move_to_z0(walk_state *w) {
    w->z -= 2 * w->slots;
    w->rests -= 2 * w->slots;
    w->mirrored = false;
}

FIXED_STEP fx cell_product(const fx_cell *x, const fx_cell *y) {
    return fx_mul(fx_load(x), fx_load(y));
}

NEVER_INLINE static void multiply_by_root(fx_slot *t, const fx_slot *L, size_t slots) {
    if (DONE_IN_LANES(slots, multiply_in_lanes(t, L, slots))) {
        return;
    }
    for (size_t j = 0; j < slots; j++) {
        const fx re = fx_sub(cell_product(&t[j].re, &L[j].re), cell_product(&t[j].im, &L[j].im));
        fx_store(&t[j].im,
                 fx_add(cell_product(&t[j].re, &L[j].im), cell_product(&t[j].im, &L[j].re)));
        fx_store(&t[j].re, re);
    }
}

/* Readies the walk for z0, whose correction is the first walk's remainder times the root's L. */
FORCE_INLINE void turn_root(walk_state *w, const fx_slot *L) {
    move_to_z0(w);
    multiply_by_root(w->t, L, w->slots);
}

#endif
