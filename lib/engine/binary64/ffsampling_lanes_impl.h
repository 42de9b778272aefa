/* ffSampling on the lowest levels of several stored trees at once, one signature in each lane. A
 * single walk leaves the CPU waiting on its chain from leaf to leaf; here one chain serves them
 * all. */
#ifndef TERCEL_ENGINE_BINARY64_FFSAMPLING_LANES_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFSAMPLING_LANES_IMPL_H

#include "engine/binary64/stored_tree_impl.h"

/* For the rare leaf that sample_z_in_lanes leaves unfinished. */
NEVER_INLINE static void finish_lanes_leaf(vc *z, const walk_group *group, size_t id,
                                           const vc *fractions, uint32_t unfinished) {
    for (size_t k = 0; k < group->ways; k++) {
        sampler_leaf leaf;
        describe_width(&leaf, vf_splat(group->walks[k].leaves[id]), group->walks[k].sigma_min);
        describe_fraction(&leaf, 0, vf_splat(((vq)fractions->re)[k]));
        describe_fraction(&leaf, 1, vf_splat(((vq)fractions->im)[k]));
        finish_lane(z, group->lanes, k, &leaf, unfinished);
    }
}

/* Records samples mod q, within [0, q]. Adding 1.5 2^52 leaves an integer in the lowest bits. */
FORCE_INLINE void record_lanes(const walk_group *group, size_t at, vf samples) {
    const vf multiple = vf_floor(vf_mul(samples, vf_splat(INVERSE_Q_BITS)));
    _Alignas(64) f64 residues[VF_LANES];
    vf_store(residues,
             vf_mul_add(multiple, vf_from_int(-Q), vf_add(samples, vf_splat(ROUNDING_SHIFT_BITS))));
    freeze(residues);
    for (size_t k = 0; k < group->ways; k++) {
        group->walks[k].z[at] = (int16_t)residues[k];
    }
}

/* Replaces each lane's two centres by its samples. */
NEVER_INLINE static void lanes_leaf(const walk_group *group, size_t id, vc *pair) {
    const vc centres = *pair, floors = {vf_floor(centres.re), vf_floor(centres.im)};
    const vc fractions = vc_sub(centres, floors);
    vq lambda;
    UNROLL
    for (size_t k = 0; k < VF_LANES; k++) {
        lambda[k] = group->walks[k].leaves[id];
    }
    const uint32_t unfinished =
        sample_z_in_lanes(pair, group->lanes, fractions, (vf)lambda,
                          vf_mul((vf)lambda, vf_splat(group->walks->sigma_min)));
    if (UNLIKELY(unfinished != 0)) {
        finish_lanes_leaf(pair, group, id, &(vc){fractions.re, fractions.im}, unfinished);
    }
    const vc z = *pair = vc_add(*pair, floors);
    record_lanes(group, leaf_position(group->n, id, 0), z.re);
    record_lanes(group, leaf_position(group->n, id, 1), z.im);
#ifdef TERCEL_OBSERVED
    for (size_t k = 0; k < group->ways; k++) {
        observe_sample(((vq)centres.re)[k], lambda[k], (int32_t)z.re[k]);
        observe_sample(((vq)centres.im)[k], lambda[k], (int32_t)z.im[k]);
    }
#endif
}

/* Slot j of node `id` in each lane's tree. */
FORCE_INLINE vc lanes_mu(const walk_group *group, unsigned log_count, size_t id, size_t j) {
    if (group->one_tree) {
        return vc_get(stored_node(group->walks, group->n, log_count, id), j, false);
    }
    _Alignas(64) f64 values[2 * VF_LANES];
    for (size_t k = 0; k < VF_LANES; k++) {
        const slot_array mu = stored_node(&group->walks[k], group->n, log_count, id);
        values[k] = mu.re[j];
        values[VF_LANES + k] = mu.im[j];
    }
    return vc_get(slots_at(values, VF_LANES), 0, true);
}

/* Like the next functions, this replaces t, which is t0 and then t1, by z0 and z1. */
FORCE_INLINE void lanes_one_slot(const walk_group *group, size_t id, vc t[2]) {
    const vc t1 = t[1], mu = lanes_mu(group, 0, id, 0);
    lanes_leaf(group, id + group->n / 2, &t[1]);
    t[0] = corrected(t[0], t1, t[1], mu);
    lanes_leaf(group, id, &t[0]);
}

/* Splits slots 2j and 2j + 1 into slot j of the child's t0 and t1. */
FORCE_INLINE void lanes_split(vc child[], vc_pair neighbours, size_t half, size_t j) {
    const vc_pair halves = split_step(neighbours, split_twiddles(half, j, false));
    child[j] = halves.even;
    child[half + j] = halves.odd;
}

FORCE_INLINE vc_pair lanes_merge(const vc child[], size_t half, size_t j) {
    return merge_step((vc_pair){child[j], child[half + j]}, split_twiddles(half, j, false));
}

#define DEFINE_LANES_NODE(name, walk_child, log_count) \
    static void name(const walk_group *group, size_t id, vc t[]) { \
        const size_t half = (1 << (log_count)) / 2; \
        vc child[1 << (log_count)], *t1 = t + 2 * half; \
        UNROLL for (size_t j = 0; j < half; j++) { \
            lanes_split(child, (vc_pair){t1[2 * j], t1[2 * j + 1]}, half, j); \
        } \
        walk_child(group, id + (group->n / 2 >> (log_count)), child); \
        UNROLL for (size_t j = 0, i = 0; j < half; j++, i += 2) { \
            const vc_pair z1 = lanes_merge(child, half, j); \
            const vc even = corrected(t[i], t1[i], z1.even, lanes_mu(group, log_count, id, i)); \
            const vc odd = \
                corrected(t[i + 1], t1[i + 1], z1.odd, lanes_mu(group, log_count, id, i + 1)); \
            lanes_split(child, (vc_pair){even, odd}, half, j); \
            t1[i] = z1.even; \
            t1[i + 1] = z1.odd; \
        } \
        walk_child(group, id, child); \
        UNROLL for (size_t j = 0; j < half; j++) { \
            const vc_pair z0 = lanes_merge(child, half, j); \
            t[2 * j] = z0.even; \
            t[2 * j + 1] = z0.odd; \
        } \
    }

DEFINE_LANES_NODE(lanes_two_slots, lanes_one_slot, 1)
#if VF_LANES == 4
DEFINE_LANES_NODE(lanes_one_vector, lanes_two_slots, 2)
#else
DEFINE_LANES_NODE(lanes_four_slots, lanes_two_slots, 2)
DEFINE_LANES_NODE(lanes_one_vector, lanes_four_slots, 3)
#endif

/* A node of VF_LANES slots. Its frames are four squares: a row for each walk, a column a slot. */
NEVER_INLINE static void lanes_bottom(const walk_group *group, size_t id) {
    vc t[2 * VF_LANES];
    vq rows[VF_LANES];
    UNROLL
    for (size_t square = 0; square < 4; square++) {
        vc *part = t + square / 2 * VF_LANES;
        UNROLL
        for (size_t k = 0; k < VF_LANES; k++) {
            rows[k] = vq_load(frame_of(&group->walks[k], group->n, VF_LANES) + square * VF_LANES);
        }
        vq_transpose(rows);
        UNROLL
        for (size_t j = 0; j < VF_LANES; j++) {
            *(square % 2 == 0 ? &part[j].re : &part[j].im) = (vf)rows[j];
        }
    }
    lanes_one_vector(group, id, t);
    UNROLL
    for (size_t square = 0; square < 4; square++) {
        const vc *part = t + square / 2 * VF_LANES;
        UNROLL
        for (size_t j = 0; j < VF_LANES; j++) {
            rows[j] = (vq)(square % 2 == 0 ? part[j].re : part[j].im);
        }
        vq_transpose(rows);
        UNROLL
        for (size_t k = 0; k < VF_LANES; k++) {
            if (k < group->ways) {
                vq_store(frame_of(&group->walks[k], group->n, VF_LANES) + square * VF_LANES,
                         rows[k]);
            }
        }
    }
}

#endif
