/* Sampling with a stored tree. The time goes to one chain of dependent operations from leaf to
 * leaf, so the lowest levels stay in registers, and a batch interleaves the walks of two
 * signatures. `ways` is their number; where a function is inlined, it is a constant. */
#ifndef TERCEL_MATH_KERNEL_STORED_WALK_H
#define TERCEL_MATH_KERNEL_STORED_WALK_H

#include "math/kernel/walk.h"

#if VF_LANES > 1
#define MAX_WALKS 2
#define TWO_WALKS_KERNEL KERNEL(sample_two_lattices)
#else
#define MAX_WALKS 1
#define TWO_WALKS_KERNEL
#endif

#ifndef sample_lattice

#define EACH_WALK(k, ways) UNROLL for (size_t k = 0; (k) < (ways); (k)++)

/* Calls an inlined function with its last argument, `ways`, as a constant. */
#define WITH_CONSTANT_WAYS(ways, function, ...) \
    (MAX_WALKS == 1 || (ways) == 1 ? function(__VA_ARGS__, 1) : function(__VA_ARGS__, MAX_WALKS))

typedef struct {
    sampler sampler;
    const f64 *leaves;
    f64 *frames; /* 4n floats, and then 2 ln kappa for each leaf */
    int16_t *z;
} stored_walk;

/* The slots of node `id` on the level whose nodes have 2^log_count each. */
ALWAYS_INLINE slots stored_node(const stored_walk *walk, size_t n, unsigned log_count, size_t id) {
    return slots_at(walk->leaves - (log_count + 1) * n + (id << log_count), n / 2);
}

/* Frames follow one another, each half as long as its parent's. */
ALWAYS_INLINE f64 *frame_of(const stored_walk *walk, size_t n, size_t count) {
    return walk->frames + 4 * n - 8 * count;
}

ALWAYS_INLINE vc stored_leaf(stored_walk *walk, size_t n, size_t id, vc centres) {
    return sample_leaf(&walk->sampler, walk->z, n, id, centres, walk->leaves + id,
                       walk->frames + 4 * n + id);
}

/* Like the next functions, this replaces each walk's (t0, t1) by (z0, z1). */
ALWAYS_INLINE void walk_one_slot(stored_walk walks[], size_t n, size_t id, vc_pair t[],
                                 size_t ways) {
    EACH_WALK(k, ways) {
        const vc z1 = stored_leaf(&walks[k], n, id + n / 2, t[k].odd);
        const vc mu = vc_get(stored_node(&walks[k], n, 0, id), 0, false);
        t[k] = (vc_pair){corrected(t[k].even, t[k].odd, z1, mu), z1};
    }
    EACH_WALK(k, ways) { t[k].even = stored_leaf(&walks[k], n, id, t[k].even); }
}

#if VF_LANES > 1

/* A node of `count` <= VF_LANES slots is one vector, along which its slots repeat. */
ALWAYS_INLINE vc get_periodic(slots in, size_t count) {
    return (vc){vf_load_repeat(in.re, count), vf_load_repeat(in.im, count)};
}

ALWAYS_INLINE vc_pair split_periodic(vc v, size_t count) {
    vc even = v, odd = v;
    vf_unzip_periodic(&even.re, &odd.re, count);
    vf_unzip_periodic(&even.im, &odd.im, count);
    return split_step((vc_pair){even, odd}, twiddles(count / 2, count / 2));
}

ALWAYS_INLINE vc merge_periodic(vc_pair halves, size_t count) {
    const vc_pair v = merge_step(halves, twiddles(count / 2, count / 2));
    return (vc){vf_zip_periodic(v.even.re, v.odd.re, count),
                vf_zip_periodic(v.even.im, v.odd.im, count)};
}

#define DEFINE_PERIODIC_NODE(name, child, log_count) \
    ALWAYS_INLINE void name(stored_walk walks[], size_t n, size_t id, vc_pair t[], size_t ways) { \
        const size_t count = 1 << (log_count); \
        vc_pair halves[MAX_WALKS]; \
        EACH_WALK(k, ways) { halves[k] = split_periodic(t[k].odd, count); } \
        child(walks, n, id + (n / 2 >> (log_count)), halves, ways); \
        EACH_WALK(k, ways) { \
            const vc z1 = merge_periodic(halves[k], count); \
            const vc mu = get_periodic(stored_node(&walks[k], n, log_count, id), count); \
            halves[k] = split_periodic(corrected(t[k].even, t[k].odd, z1, mu), count); \
            t[k].odd = z1; \
        } \
        child(walks, n, id, halves, ways); \
        EACH_WALK(k, ways) { t[k].even = merge_periodic(halves[k], count); } \
    }

DEFINE_PERIODIC_NODE(walk_two_slots, walk_one_slot, 1)

#if VF_LANES == 2
#define walk_one_vector walk_two_slots
#elif VF_LANES == 4
DEFINE_PERIODIC_NODE(walk_one_vector, walk_two_slots, 2)
#else
DEFINE_PERIODIC_NODE(walk_four_slots, walk_two_slots, 2)

/* Unrolling stops here, at code that the CPU's cache of decoded instructions still holds. */
NEVER_INLINE static void call_four_slots(stored_walk walks[], size_t n, size_t id, vc_pair t[],
                                         size_t ways) {
    WITH_CONSTANT_WAYS(ways, walk_four_slots, walks, n, id, t);
}

DEFINE_PERIODIC_NODE(walk_one_vector, call_four_slots, 3)
#endif

#else
#define walk_one_vector walk_one_slot
#endif

ALWAYS_INLINE void walk_bottom(stored_walk walks[], size_t n, size_t id, size_t ways) {
    vc_pair t[MAX_WALKS];
    EACH_WALK(k, ways) { t[k] = get_halves(frame_of(&walks[k], n, VF_LANES), VF_LANES, 0, true); }
    walk_one_vector(walks, n, id, t, ways);
    EACH_WALK(k, ways) { put_halves(frame_of(&walks[k], n, VF_LANES), VF_LANES, 0, t[k], true); }
}

NEVER_INLINE static void call_bottom(stored_walk walks[], size_t n, size_t id, size_t ways) {
    WITH_CONSTANT_WAYS(ways, walk_bottom, walks, n, id);
}

static void walk_node(stored_walk walks[], size_t n, unsigned log_count, size_t id, size_t ways);

ALWAYS_INLINE void walk_child(stored_walk walks[], size_t n, unsigned log_count, size_t id,
                              size_t ways) {
    if (log_count == VF_LOG_LANES) {
        call_bottom(walks, n, id, ways);
    } else {
        walk_node(walks, n, log_count, id, ways);
    }
}

ALWAYS_INLINE void walk_children(stored_walk walks[], size_t n, unsigned log_count, size_t id,
                                 size_t ways) {
    const size_t count = (size_t)1 << log_count;
    const stored_walk *end = walks + (MAX_WALKS == 1 ? 1 : ways);
    for (const stored_walk *walk = walks; walk < end; walk++) {
        descend(frame_of(walk, n, count / 2), frame_of(walk, n, count), count, true);
    }
    walk_child(walks, n, log_count - 1, id + (n / 2 >> log_count), ways);
    for (const stored_walk *walk = walks; walk < end; walk++) {
        turn(frame_of(walk, n, count / 2), frame_of(walk, n, count),
             stored_node(walk, n, log_count, id), count, true);
    }
    walk_child(walks, n, log_count - 1, id, ways);
    /* Nothing reads the root's z0. */
    for (const stored_walk *walk = walks; walk < end && count != n / 2; walk++) {
        ascend(frame_of(walk, n, count), frame_of(walk, n, count / 2), count, true);
    }
}

/* Half of these nodes are two vectors long, and gain from knowing it. */
static void walk_node(stored_walk walks[], size_t n, unsigned log_count, size_t id, size_t ways) {
    if (VF_LANES > 1 && log_count == VF_LOG_LANES + 1) {
        walk_children(walks, n, VF_LOG_LANES + 1, id, ways);
    } else {
        walk_children(walks, n, log_count, id, ways);
    }
}

static void start_walk(stored_walk *walk, int16_t *z, const int16_t *c, const f64 *expanded,
                       const tercel_sampling_rules *rules, tercel_generator *generator,
                       f64 *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    walk->leaves = expanded + EXPANDED_KEY_FLOATS(rules->logn) - n;
    walk->frames = scratch;
    walk->z = z;
    log_kappas(scratch + 4 * n, walk->leaves, n, rules->sigma_min);
    make_targets(scratch, scratch, c, expanded, expanded + n, rules->logn);
    start_sampler(&walk->sampler, generator, rules);
}

static void sample_lattice(int16_t *z, const int16_t *c, const f64 *expanded,
                           const tercel_sampling_rules *rules, tercel_generator *generator,
                           f64 *scratch) {
    stored_walk walk;
    start_walk(&walk, z, c, expanded, rules, generator, scratch);
    walk_node(&walk, (size_t)1 << rules->logn, rules->logn - 1, 0, 1);
}

#if MAX_WALKS > 1
static void sample_two_lattices(int16_t *z, const int16_t *const c[2], const f64 *const expanded[2],
                                const tercel_sampling_rules *rules,
                                tercel_generator *const generators[2], f64 *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    stored_walk walks[2];
    for (size_t k = 0; k < 2; k++) {
        start_walk(&walks[k], z + 2 * n * k, c[k], expanded[k], rules, generators[k],
                   scratch + k * SAMPLE_SCRATCH_FLOATS(rules->logn));
    }
    walk_node(walks, n, rules->logn - 1, 0, 2);
}
#endif

#endif

#endif
