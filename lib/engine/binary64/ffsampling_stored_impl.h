/* ffSampling with a stored tree. The time goes to one chain of dependent operations from leaf to
 * leaf, so a single walk keeps its lowest levels in registers, and a batch takes them in lanes. */
#ifndef TERCEL_ENGINE_BINARY64_FFSAMPLING_STORED_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFSAMPLING_STORED_IMPL_H

#include "engine/binary64/stored_tree_impl.h"

#ifdef SAMPLES_IN_LANES
#include "engine/binary64/ffsampling_lanes_impl.h"
#endif

FORCE_INLINE vc stored_leaf(stored_walk *walk, size_t n, size_t id, vc centres) {
    return sample_leaf(&walk->sampler, walk->z, n, id, centres, walk->leaves[id], walk->sigma_min);
}

/* Like the next functions, this takes (t0, t1) to (z0, z1). */
FORCE_INLINE vc_pair walk_one_slot(stored_walk *walk, size_t n, size_t id, vc_pair t) {
    const vc z1 = stored_leaf(walk, n, id + n / 2, t.odd);
    const vc mu = vc_get(stored_node(walk, n, 0, id), 0, false);
    return (vc_pair){stored_leaf(walk, n, id, corrected(t.even, t.odd, z1, mu)), z1};
}

#if VF_LANES > 1

/* A node of `count` <= VF_LANES slots is one vector, along which its slots repeat. */
FORCE_INLINE vc get_periodic(slot_array in, size_t count) {
    return (vc){vf_load_repeat(in.re, count), vf_load_repeat(in.im, count)};
}

FORCE_INLINE vc_pair split_periodic(vc v, size_t count) {
    vc even = v, odd = v;
    vf_unzip_periodic(&even.re, &odd.re, count);
    vf_unzip_periodic(&even.im, &odd.im, count);
    return split_step((vc_pair){even, odd}, twiddles(count / 2, count / 2));
}

FORCE_INLINE vc merge_periodic(vc_pair halves, size_t count) {
    const vc_pair v = merge_step(halves, twiddles(count / 2, count / 2));
    return (vc){vf_zip_periodic(v.even.re, v.odd.re, count),
                vf_zip_periodic(v.even.im, v.odd.im, count)};
}

#define DEFINE_PERIODIC_NODE(name, child, log_count) \
    FORCE_INLINE vc_pair name(stored_walk *walk, size_t n, size_t id, vc_pair t) { \
        const size_t count = 1 << (log_count); \
        const vc z1 = merge_periodic( \
            child(walk, n, id + (n / 2 >> (log_count)), split_periodic(t.odd, count)), count); \
        const vc mu = get_periodic(stored_node(walk, n, log_count, id), count); \
        const vc t0 = corrected(t.even, t.odd, z1, mu); \
        return (vc_pair){merge_periodic(child(walk, n, id, split_periodic(t0, count)), count), \
                         z1}; \
    }

DEFINE_PERIODIC_NODE(walk_two_slots, walk_one_slot, 1)

#if VF_LANES == 2
#define walk_one_vector walk_two_slots
#elif VF_LANES == 4
DEFINE_PERIODIC_NODE(walk_one_vector, walk_two_slots, 2)
#else
DEFINE_PERIODIC_NODE(walk_four_slots, walk_two_slots, 2)

/* Unrolling stops here, at code that the CPU's cache of decoded instructions still holds. */
NEVER_INLINE static vc_pair call_four_slots(stored_walk *walk, size_t n, size_t id, vf a, vf b,
                                            vf c, vf d) {
    return walk_four_slots(walk, n, id, (vc_pair){{a, b}, {c, d}});
}

/* Structures would be passed in memory. */
FORCE_INLINE vc_pair pass_four_slots(stored_walk *walk, size_t n, size_t id, vc_pair t) {
    return call_four_slots(walk, n, id, t.even.re, t.even.im, t.odd.re, t.odd.im);
}

DEFINE_PERIODIC_NODE(walk_one_vector, pass_four_slots, 3)
#endif

#else
#define walk_one_vector walk_one_slot
#endif

NEVER_INLINE static void walk_bottom(stored_walk *walk, size_t n, size_t id) {
    f64 *frame = frame_of(walk, n, VF_LANES);
    const vc_pair z = walk_one_vector(walk, n, id, get_halves(frame, VF_LANES, 0, true));
    put_halves(frame, VF_LANES, 0, z, true);
}

static void ff_sampling(const walk_group *group, unsigned log_count, size_t id);

FORCE_INLINE void walk_child(const walk_group *group, unsigned log_count, size_t id) {
    if (log_count != VF_LOG_LANES) {
        ff_sampling(group, log_count, id);
#ifdef SAMPLES_IN_LANES
    } else if (group->ways > 1) {
        lanes_bottom(group, id);
#endif
    } else {
        walk_bottom(group->walks, group->n, id);
    }
}

FORCE_INLINE void walk_children(const walk_group *group, unsigned log_count, size_t id) {
    const size_t n = group->n, count = (size_t)1 << log_count,
                 ways = VF_LANES > 2 ? group->ways : 1;
    const stored_walk *walks = group->walks;
    for (size_t k = 0; k < ways; k++) {
        descend(frame_of(&walks[k], n, count / 2), frame_of(&walks[k], n, count), count, true);
    }
    walk_child(group, log_count - 1, id + (n / 2 >> log_count));
    for (size_t k = 0; k < ways; k++) {
        turn(frame_of(&walks[k], n, count / 2), frame_of(&walks[k], n, count),
             stored_node(&walks[k], n, log_count, id), count, true);
    }
    walk_child(group, log_count - 1, id);
    /* Nothing reads the root's z0. */
    for (size_t k = 0; k < ways && count != n / 2; k++) {
        ascend(frame_of(&walks[k], n, count), frame_of(&walks[k], n, count / 2), count, true);
    }
}

/* Half of these nodes are two vectors long, and gain from knowing it. */
static void ff_sampling(const walk_group *group, unsigned log_count, size_t id) {
    if (VF_LANES > 1 && log_count == VF_LOG_LANES + 1) {
        walk_children(group, VF_LOG_LANES + 1, id);
    } else {
        walk_children(group, log_count, id);
    }
}

NEVER_INLINE static void walk_alone(tercel_sampling *item, const tercel_sampling_rules *rules,
                                    void *scratch) {
    stored_walk walk;
    start_walk(&walk, item, rules, scratch);
    const walk_group group = {.walks = &walk, .ways = 1, .n = (size_t)1 << rules->logn};
    ff_sampling(&group, rules->logn - 1, 0);
    item->length = sampled_length(&walk.sampler);
}

#ifdef SAMPLES_IN_LANES
_Static_assert(sizeof(stored_walk[VF_LANES]) <= GROUP_SCRATCH_BYTES(9, 0),
               "the scratch begins with the walks");

static void walk_in_lanes(tercel_sampling *const items[], size_t ways,
                          const tercel_sampling_rules *rules, void *scratch) {
    stored_walk *walks = (stored_walk *)scratch;
    lane_samplers lanes;
    walk_group group = {walks, ways, (size_t)1 << rules->logn, true, &lanes};
    for (size_t k = 0; k < ways; k++) {
        start_walk(&walks[k], items[k], rules,
                   (f64 *)((uint8_t *)scratch + GROUP_SCRATCH_BYTES(rules->logn, k)));
        group.one_tree &= items[k]->expanded == items[0]->expanded;
    }
    for (size_t k = ways; k < VF_LANES; k++) {
        walks[k] = walks[0];
    }
    start_lanes(&lanes, &walks->sampler, sizeof *walks, ways);
    ff_sampling(&group, rules->logn - 1, 0);
    for (size_t k = 0; k < ways; k++) {
        items[k]->length = lane_length(&lanes, k);
    }
}
#endif

static void sample_with_stored_trees(tercel_sampling *const items[], size_t count,
                                     const tercel_sampling_rules *rules, void *scratch) {
#ifdef SAMPLES_IN_LANES
    /* Walks go together if there are enough to pay for the empty lanes. */
    for (size_t ways; count > 1 && 4 * count > VF_LANES; items += ways, count -= ways) {
        ways = min_size(count, VF_LANES);
        walk_in_lanes(items, ways, rules, scratch);
    }
#endif
    for (size_t i = 0; i < count; i++) {
        walk_alone(items[i], rules, scratch);
    }
}

#endif
