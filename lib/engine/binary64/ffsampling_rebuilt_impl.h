/* ffSampling in little memory: each node of the tree is computed when the walk reaches it.
 *
 * After its targets, a frame holds the node's B, which becomes mu, and then its A. Below the root C
 * equals A. The root's A is real and takes half the room, and its C starts the child's frame. */
#ifndef TERCEL_ENGINE_BINARY64_FFSAMPLING_REBUILT_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFSAMPLING_REBUILT_IMPL_H

#include "engine/binary64/ffldl_impl.h"
#include "engine/binary64/ffsampling_impl.h"

typedef struct {
    sampler sampler;
    const tercel_sampling_rules *rules;
    int16_t *z;
    size_t n;
} rebuilding_walk;

/* The two leaves of a one-slot node, unless one is out of range. `a` and `d` become lambda. */
NEVER_INLINE static bool rebuild_leaves(rebuilding_walk *walk, f64 *frame, f64 *a, f64 *d,
                                        size_t id) {
    const tercel_sampling_rules *rules = walk->rules;
    /* Public: the same for every valid key. */
    if (!declassify(make_leaves(a, a, rules, false) & make_leaves(d, d, rules, false) & 1)) {
        return false;
    }
    for (size_t side = 2; side-- > 0;) {
        const slot_array target = slots_at(frame + 2 * side, 1);
        vc t = vc_get(target, 0, false);
        vc z = sample_leaf(&walk->sampler, walk->z, walk->n, id + side * (walk->n / 2), t,
                           side == 1 ? *d : *a, rules->sigma_min);
        vc_put(target, 0, z, false);
        if (side == 1) {
            vc t0 = vc_get(slots_at(frame, 1), 0, false);
            vc mu = vc_get(slots_at(frame + 4, 1), 0, false);
            vc_put(slots_at(frame, 1), 0, corrected(t0, t, z, mu), false);
        }
    }
    return true;
}

FORCE_INLINE f64 *child_frame(const rebuilding_walk *walk, f64 *frame, size_t count) {
    return frame + (count == walk->n / 2 ? 7 : 8) * count;
}

/* Sets up the child on one side: its Gram matrix, and then its targets, which overwrite D.
 * Like the next function, it is kept out of the recursion's stack frames. */
NEVER_INLINE static void enter_child(const rebuilding_walk *walk, f64 *frame, size_t count,
                                     size_t side) {
    const bool real = walk->rules->real_diagonal, root = count == walk->n / 2;
    f64 *child = child_frame(walk, frame, count);
    const slot_array b = slots_at(frame + 4 * count, count), d = slots_at(child, count);
    const slot_array a = {frame + 6 * count, root ? NULL : frame + 7 * count};
    if (side == 1) {
        ldl(b, d, a, root ? (slot_array){child, NULL} : a, count, real);
    }
    if (count == 1) {
        return;
    }
    split_diagonal(slots_at(child + 3 * count, count / 2), slots_at(child + 2 * count, count / 2),
                   side == 1 ? d : a, count, count, real);
    if (side == 1) {
        AT_BEST_WIDTH(count, descend, child, frame, count);
    } else {
        AT_BEST_WIDTH(count, turn, child, frame, b, count);
    }
}

NEVER_INLINE static void leave_children(const rebuilding_walk *walk, f64 *frame, size_t count) {
    if (count != walk->n / 2) { /* nothing reads the root's z0 */
        AT_BEST_WIDTH(count, ascend, frame, child_frame(walk, frame, count), count);
    }
}

static bool ff_sampling_rebuilt(rebuilding_walk *walk, f64 *frame, unsigned log_count, size_t id) {
    const size_t count = (size_t)1 << log_count;
    for (size_t side = 2; side-- > 0;) {
        enter_child(walk, frame, count, side);
        if (count == 1) {
            return rebuild_leaves(walk, frame, frame + 6, frame + 8, id);
        }
        if (!ff_sampling_rebuilt(walk, child_frame(walk, frame, count), log_count - 1,
                                 id + side * (walk->n / 2 >> log_count))) {
            return false;
        }
    }
    leave_children(walk, frame, count);
    return true;
}

static bool sample_rebuilding(tercel_sampling *item, const tercel_basis *basis,
                              const tercel_sampling_rules *rules, void *memory) {
    const size_t n = (size_t)1 << rules->logn;
    f64 *scratch = memory, *b11 = scratch, *b01 = scratch + n;
    if (!gram_matrix(b01, b11, scratch + 2 * n, scratch + 3 * n, basis, rules->logn)) {
        return false;
    }
    make_targets(scratch, scratch + 4 * n, item->point, b01, b11, rules->logn);
    rebuilding_walk walk;
    walk.z = item->vector;
    walk.n = n;
    walk.rules = rules;
    start_sampler(&walk.sampler, item->generator, rules->wide_draw, ber_exp);
    const bool valid = ff_sampling_rebuilt(&walk, scratch, rules->logn - 1, 0);
    item->length = sampled_length(&walk.sampler);
    return valid;
}

#endif
