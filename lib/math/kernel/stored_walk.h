/* Sampling with a stored tree. The time goes to one chain of dependent operations from leaf to
 * leaf, so the lowest levels are unrolled and stay in registers. */
#ifndef TERCEL_MATH_KERNEL_STORED_WALK_H
#define TERCEL_MATH_KERNEL_STORED_WALK_H

#include "math/kernel/walk.h"

#ifndef sample_lattice

typedef struct {
    sampler sampler;
    const f64 *leaves, *log_kappas;
    int16_t *z;
    size_t n;
} stored_walk;

/* The slots of node `id` on the level whose nodes have 2^log_count each. */
ALWAYS_INLINE slots stored_node(const stored_walk *walk, size_t n, unsigned log_count, size_t id) {
    return slots_at(walk->leaves - (log_count + 1) * n + (id << log_count), n / 2);
}

ALWAYS_INLINE vc stored_leaf(stored_walk *walk, size_t n, size_t id, vc centres) {
    return sample_leaf(&walk->sampler, walk->z, n, id, centres, walk->leaves + id,
                       walk->log_kappas + id);
}

/* A node of one slot takes (t0, t1) to (z0, z1). */
ALWAYS_INLINE vc_pair walk_one_slot(stored_walk *walk, size_t n, size_t id, vc_pair t) {
    vc z1 = stored_leaf(walk, n, id + n / 2, t.odd);
    vc t0 = corrected(t.even, t.odd, z1, vc_get(stored_node(walk, n, 0, id), 0, false));
    return (vc_pair){stored_leaf(walk, n, id, t0), z1};
}

#if VF_LANES > 1

/* A node of `count` <= VF_LANES slots stays in registers, its slots repeating along each vector. */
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
    vc_pair name(stored_walk *walk, size_t n, size_t id, vc_pair t) { \
        const size_t count = 1 << (log_count); \
        const size_t second = id + (n / 2 >> (log_count)); \
        vc z1 = merge_periodic(child(walk, n, second, split_periodic(t.odd, count)), count); \
        vc mu = get_periodic(stored_node(walk, n, log_count, id), count); \
        vc_pair halves = split_periodic(corrected(t.even, t.odd, z1, mu), count); \
        return (vc_pair){merge_periodic(child(walk, n, id, halves), count), z1}; \
    }

/* clang-format off */
ALWAYS_INLINE DEFINE_PERIODIC_NODE(walk_two_slots, walk_one_slot, 1)
#if VF_LANES == 2
#define walk_one_vector walk_two_slots
#elif VF_LANES == 4
ALWAYS_INLINE DEFINE_PERIODIC_NODE(walk_one_vector, walk_two_slots, 2)
#else
NEVER_INLINE static DEFINE_PERIODIC_NODE(walk_four_slots, walk_two_slots, 2)
ALWAYS_INLINE DEFINE_PERIODIC_NODE(walk_one_vector, walk_four_slots, 3)
#endif
/* clang-format on */

#else
#define walk_one_vector walk_one_slot
#endif

    NEVER_INLINE static void walk_bottom(stored_walk *walk, f64 *frame, size_t id) {
    const vc_pair z = walk_one_vector(walk, walk->n, id, get_halves(frame, VF_LANES, 0, true));
    put_halves(frame, VF_LANES, 0, z, true);
}

static void walk_node(stored_walk *walk, f64 *frame, unsigned log_count, size_t id);

ALWAYS_INLINE void walk_child(stored_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    if (log_count == VF_LOG_LANES) {
        walk_bottom(walk, frame, id);
    } else {
        walk_node(walk, frame, log_count, id);
    }
}

ALWAYS_INLINE void walk_children(stored_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    const size_t count = (size_t)1 << log_count, n = walk->n;
    f64 *child = frame + 4 * count;
    descend(child, frame, count, true);
    walk_child(walk, child, log_count - 1, id + (n / 2 >> log_count));
    turn(child, frame, stored_node(walk, n, log_count, id), count, true);
    walk_child(walk, child, log_count - 1, id);
    if (count != n / 2) { /* nothing reads the root's z0 */
        ascend(frame, child, count, true);
    }
}

/* Half of these nodes are two vectors long, and gain from knowing it. */
static void walk_node(stored_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    if (VF_LANES > 1 && log_count == VF_LOG_LANES + 1) {
        walk_children(walk, frame, VF_LOG_LANES + 1, id);
    } else {
        walk_children(walk, frame, log_count, id);
    }
}

static void sample_lattice(int16_t *z, const int16_t *c, const f64 *expanded,
                           const tercel_sampling_rules *rules, tercel_generator *generator,
                           f64 *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    stored_walk walk;
    walk.leaves = expanded + EXPANDED_KEY_FLOATS(rules->logn) - n;
    walk.log_kappas = scratch + 4 * n;
    walk.z = z;
    walk.n = n;
    log_kappas(scratch + 4 * n, walk.leaves, n, rules->sigma_min);
    make_targets(scratch, scratch, c, expanded, expanded + n, rules->logn);
    start_sampler(&walk.sampler, generator, rules);
    walk_node(&walk, scratch, rules->logn - 1, 0);
}

#endif

#endif
