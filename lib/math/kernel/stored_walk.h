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

#if SPECULATION
#define UNROLLED_LOG_SLOTS 1

NEVER_INLINE static void walk_unrolled(stored_walk *walk, f64 *frame, size_t id) {
    const size_t n = walk->n;
    const slots t0 = slots_at(frame, 2), t1 = slots_at(frame + 4, 2);
    const slots mu = stored_node(walk, n, 1, id);
    const vc w = twiddles(1, 1);

    vc_pair halves = split_step(get_neighbours(t1, 0, false), w);
    vc_pair z1 = merge_step(walk_one_slot(walk, n, id + n / 4, halves), w);
    vc_pair t = get_neighbours(t0, 0, false), old = get_neighbours(t1, 0, false);
    t.even = corrected(t.even, old.even, z1.even, vc_get(mu, 0, false));
    t.odd = corrected(t.odd, old.odd, z1.odd, vc_get(mu, 1, false));
    vc_put(t1, 0, z1.even, false);
    vc_put(t1, 1, z1.odd, false);

    vc_pair z0 = merge_step(walk_one_slot(walk, n, id, split_step(t, w)), w);
    vc_put(t0, 0, z0.even, false);
    vc_put(t0, 1, z0.odd, false);
}
#else
#define UNROLLED_LOG_SLOTS 0

NEVER_INLINE static void walk_unrolled(stored_walk *walk, f64 *frame, size_t id) {
    put_halves(frame, 1, 0, walk_one_slot(walk, walk->n, id, get_halves(frame, 1, 0, false)),
               false);
}
#endif

static void walk_node(stored_walk *walk, f64 *frame, unsigned log_count, size_t id);

ALWAYS_INLINE void walk_child(stored_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    if (log_count == UNROLLED_LOG_SLOTS) {
        walk_unrolled(walk, frame, id);
    } else {
        walk_node(walk, frame, log_count, id);
    }
}

ALWAYS_INLINE void walk_children(stored_walk *walk, f64 *frame, unsigned log_count, size_t id,
                                 bool wide) {
    const size_t count = (size_t)1 << log_count, n = walk->n;
    f64 *child = frame + 4 * count;
    descend(child, frame, count, wide);
    walk_child(walk, child, log_count - 1, id + (n / 2 >> log_count));
    turn(child, frame, stored_node(walk, n, log_count, id), count, wide);
    walk_child(walk, child, log_count - 1, id);
    if (count != n / 2) { /* nothing reads the root's z0 */
        ascend(frame, child, count, wide);
    }
}

static void walk_node(stored_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    if (SPECULATION > 0 && log_count == 2) {
        AT_BEST_WIDTH(4, walk_children, walk, frame, 2, id);
    } else if (SPECULATION > 0 && log_count == 3) {
        AT_BEST_WIDTH(8, walk_children, walk, frame, 3, id);
    } else {
        walk_children(walk, frame, log_count, id,
                      VF_LANES == 1 || SPECULATION > 0 || log_count > VF_LOG_LANES);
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
