/* ffSampling by rounding: Babai's nearest plane, with the noise added at each leaf. It has no trial
 * and no branch on a secret, and declassifies nothing.
 *
 * The first walk is *mirrored*: its tree is that of q^2 / a (tree_impl.h).
 *
 * Only the *correction* to the target is transformed: what earlier samples added to it. The
 * target's own coefficients join at the blocks. A walk replaces the correction by the *remainder*,
 * which is the corrected target less the sample; the samples themselves are never stored. A split
 * does not halve, so a node's correction is too large by the number of nodes on its level. */
#ifndef TERCEL_ENGINE_ROUNDING_WALK_IMPL_H
#define TERCEL_ENGINE_ROUNDING_WALK_IMPL_H

#include "engine/rounding/block_impl.h"

/* Where a node is. */
typedef struct {
    size_t at;  /* its first slot */
    size_t row; /* the first coefficient of the target that it holds */
    unsigned depth;
} node_place;

FORCE_INLINE node_place child_of(node_place node, size_t slots, size_t odd) {
    return (node_place){node.at + odd * slots / 2, node.row + (odd << node.depth), node.depth + 1};
}

/* These three come before, between and after the walks of a node's odd half and its even one. */
FORCE_INLINE void split_slots_at(f64 *t, size_t slots, size_t i) {
    const vz x = vz_load(t + i), y = vz_load(t + slots + i);
    vz_store(t + i, vz_add(x, y));
    vz_store(t + slots + i,
             vz_mul(vz_sub(x, y), vz_load(tercel_natural_twiddles + slots + i), true));
}

FORCE_INLINE void turn_slots_at(f64 *t, size_t slots, size_t i, const f64 *rho, vz scale,
                                bool mirrored) {
    const vz odd =
        vz_mul(vz_load(t + slots + i), vz_load(tercel_natural_twiddles + slots + i), false);
    const vz even =
        add_signed(vz_load(t + i), vz_by_parts(vz_load_reals(rho + i / 2), scale), odd, mirrored);
    vz_store(t + slots + i, odd);
    vz_store(t + i, even);
}

FORCE_INLINE void merge_slots_at(f64 *t, size_t slots, size_t i, const f64 *rho, bool mirrored) {
    const vz even = vz_load(t + i), odd = vz_load(t + slots + i),
             ratio = vz_load_reals(rho + i / 2);
    vz_store(t + i, vz_add(even, add_signed(odd, ratio, odd, !mirrored)));
    vz_store(t + slots + i, vz_sub(even, add_signed(odd, ratio, odd, mirrored)));
}

/* Runs a step on each vector of half a node, in pieces of four slots. */
#define EACH_VECTOR(i, slots) \
    for (size_t piece = 0; piece < (slots); piece += 8) \
    UNROLL for (size_t i = piece; (i) < piece + 8; (i) += VZ_STEP)

FORCE_INLINE const f64 *rho_of(const rounding_walk *w, node_place node, size_t slots, size_t n,
                               bool mirrored) {
    return w->rho + node.depth * (n / 4) + (mirrored ? n / 2 - slots - node.at : node.at) / 2;
}

/* A node of eight slots, for `signatures` walks in `ways` slots of a vector. It is two calls, so
 * that other signatures can fill the wait between them. */
FORCE_INLINE void walk_half_of_eight(rounding_walk walks[], size_t signatures, size_t ways,
                                     node_place node, size_t odd, size_t n, bool mirrored) {
    const node_place child = child_of(node, 8, odd);
    const size_t first = (mirrored ? n / 2 - 8 - node.at : node.at) / 8;
    block_state b = {.ways = ways,
                     .signatures = signatures,
                     .number = first + (odd ^ mirrored) * n / 16,
                     .count = n / 8,
                     .mirrored = mirrored,
                     .length = walks->length};
    UNROLL
    for (size_t k = 0; k < ways; k++) {
        b.walks[k] = &walks[min_size(k, signatures - 1)];
    }
    for (rounding_walk *w = walks; w != walks + signatures; w++) {
        f64 *t = w->t + 2 * node.at;
        const vz scale = vz_splat(power_of_two((int)child.depth));
        EACH_VECTOR(i, 8) {
            odd ? split_slots_at(t, 8, i)
                : turn_slots_at(t, 8, i, rho_of(w, node, 8, n, mirrored), scale, mirrored);
        }
    }
    walk_block(&b, child.at, child.row, (int)child.depth);
    for (rounding_walk *w = walks; w != walks + signatures; w++) {
        w->length = b.length;
        EACH_VECTOR(i, odd ? 0 : 8) {
            merge_slots_at(w->t + 2 * node.at, 8, i, rho_of(w, node, 8, n, mirrored), mirrored);
        }
    }
}

FORCE_INLINE void walk_eight(rounding_walk walks[], size_t ways, node_place node, size_t n,
                             bool mirrored) {
    if (VF_LANES > 1 && ways == 1) { /* the node stays in registers */
        rounding_walk alone = *walks;
        walk_half_of_eight(&alone, 1, 1, node, 1, n, mirrored);
        walk_half_of_eight(&alone, 1, 1, node, 0, n, mirrored);
        walks->length = alone.length;
        return;
    }
    UNROLL
    for (size_t even = 0; even < 2; even++) {
        for (size_t k = 0; k < ways; k += VZ_SLOTS) {
            walk_half_of_eight(walks + k, min_size(ways - k, VZ_SLOTS), VZ_SLOTS, node, !even, n,
                               mirrored);
        }
    }
}

typedef void node_walker(rounding_walk walks[], size_t ways, size_t at, size_t row, unsigned depth,
                         size_t n);

FORCE_INLINE void walk_node(rounding_walk walks[], size_t ways, node_place node, size_t n,
                            node_walker *walk_half, bool mirrored) {
    const size_t slots = n / 2 >> node.depth;
    if (slots == 8) {
        walk_eight(walks, ways, node, n, mirrored);
        return;
    }
    const node_place even = child_of(node, slots, 0), odd = child_of(node, slots, 1);
    const vz scale = vz_splat(power_of_two((int)even.depth));
    /* The first walk's correction is 0 until its first leaf. */
    for (size_t k = 0; k < ways && !(mirrored && node.at + slots == n / 2); k++) {
        f64 *t = walks[k].t + 2 * node.at;
        EACH_VECTOR(i, slots) { split_slots_at(t, slots, i); }
    }
    walk_half(walks, ways, odd.at, odd.row, odd.depth, n);
    for (size_t k = 0; k < ways; k++) {
        f64 *t = walks[k].t + 2 * node.at;
        const f64 *rho = rho_of(&walks[k], node, slots, n, mirrored);
        EACH_VECTOR(i, slots) { turn_slots_at(t, slots, i, rho, scale, mirrored); }
    }
    walk_half(walks, ways, even.at, even.row, even.depth, n);
    for (size_t k = 0; k < ways; k++) {
        f64 *t = walks[k].t + 2 * node.at;
        const f64 *rho = rho_of(&walks[k], node, slots, n, mirrored);
        EACH_VECTOR(i, slots) { merge_slots_at(t, slots, i, rho, mirrored); }
    }
}

NEVER_INLINE static void walk_mirrored(rounding_walk walks[], size_t ways, size_t at, size_t row,
                                       unsigned depth, size_t n) {
    walk_node(walks, ways, (node_place){at, row, depth}, n, walk_mirrored, true);
}

NEVER_INLINE static void walk_upright(rounding_walk walks[], size_t ways, size_t at, size_t row,
                                      unsigned depth, size_t n) {
    walk_node(walks, ways, (node_place){at, row, depth}, n, walk_upright, false);
}

#endif
