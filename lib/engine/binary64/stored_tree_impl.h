/* One signature's walk over a stored tree: where its nodes and its frames are. */
#ifndef TERCEL_ENGINE_BINARY64_STORED_TREE_IMPL_H
#define TERCEL_ENGINE_BINARY64_STORED_TREE_IMPL_H

#include "engine/binary64/ffsampling_impl.h"
#include "sampler/lanes_impl.h"

#define FRAMES_BYTES(logn) ((size_t)32 << (logn))

typedef struct {
    sampler sampler;
    const f64 *leaves;
    f64 sigma_min;
    f64 *frames; /* FRAMES_BYTES */
    int16_t *z;
} stored_walk;

/* Walks that go through their trees in step. If there are several there are VF_LANES, and those
 * from `ways` up are idle: copies of the first that sample nothing, whose results are dropped. */
typedef struct {
    stored_walk *walks;
    size_t ways, n;
    bool one_tree;
#ifdef SAMPLES_IN_LANES
    lane_samplers *lanes;
#endif
} walk_group;

/* The slots of node `id` on the level whose nodes have 2^log_count each. */
FORCE_INLINE slot_array stored_node(const stored_walk *walk, size_t n, unsigned log_count,
                                    size_t id) {
    return slots_at(walk->leaves - (log_count + 1) * n + (id << log_count), n / 2);
}

/* Frames follow one another, each half as long as its parent's. */
FORCE_INLINE f64 *frame_of(const stored_walk *walk, size_t n, size_t count) {
    return walk->frames + 4 * n - 8 * count;
}

static void start_walk(stored_walk *walk, const tercel_sampling *item,
                       const tercel_sampling_rules *rules, f64 *scratch) {
    const f64 *expanded = item->expanded;
    const size_t n = (size_t)1 << rules->logn;
    walk->leaves = expanded + (rules->logn + 2) * n;
    walk->frames = scratch;
    walk->z = item->vector;
    walk->sigma_min = rules->sigma_min;
    make_targets(scratch, scratch, item->point, expanded, expanded + n, rules->logn);
    start_sampler(&walk->sampler, item->generator, rules->wide_draw, ber_exp);
}

#endif
