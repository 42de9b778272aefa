/* ffSampling by rounding: Babai's nearest plane, with the noise added at each leaf. It has no trial
 * and no branch on a secret, and declassifies nothing.
 *
 * Slots k and k + M/2 of a node pair, with the twiddle w. Their diagonal entries x and y give the
 * real rho = (x - y) / (x + y), and the specification's L is rho w. The first walk is *mirrored*:
 * its tree is that of q^2 / a, in which rho has the other sign.
 *
 * Only the *correction* to the target is transformed: what earlier samples added to it. The
 * target's own coefficients join at the blocks. A walk replaces the correction by the *remainder*,
 * which is the corrected target less the sample; the samples themselves are never stored. A split
 * does not halve, so a node's correction is too large by the number of nodes on its level. */
#ifndef TERCEL_ENGINE_ROUNDING_WALK_IMPL_H
#define TERCEL_ENGINE_ROUNDING_WALK_IMPL_H

#include "engine/rounding/block_impl.h"

/* The same node of each signature's walk. */
typedef struct {
    rounding_walk *walks;
    size_t signatures;
    bool mirrored;
    size_t slots;
    unsigned depth;
    size_t first; /* its first slot, among the n/2 of its level */
    size_t at;    /* and where that lies in t */
    size_t row;   /* the first coefficient of the target that it holds */
} tree_node;

FORCE_INLINE tree_node child_of(tree_node node, size_t odd) {
    node.slots /= 2;
    node.first += odd * node.slots;
    node.at += odd * node.slots;
    node.row += odd << node.depth++;
    return node;
}

/* The first slot of the stored node that stands for this one. */
FORCE_INLINE size_t first_in_tree(tree_node node) {
    return node.mirrored ? (node.slots << node.depth) - node.slots - node.first : node.first;
}

FORCE_INLINE const f64 *rho_of(const rounding_walk *walk, tree_node node) {
    return walk->rho + (node.depth * (node.slots << node.depth) + first_in_tree(node)) / 2;
}

#define EACH_WALK(w, node) \
    for (rounding_walk * (w) = (node).walks; (w) != (node).walks + (node).signatures; (w)++)

/* Runs a step on each vector of that many floats, in pieces of eight. */
#define EACH_VECTOR(i, floats) \
    UNROLL_TWICE for (size_t piece = 0; piece < (floats); piece += 8) \
        UNROLL for (size_t i = piece; (i) < piece + 8; (i) += VZ_STEP)

/* These three come before, between and after the walks of a node's odd half and its even one. */
FORCE_INLINE void split_pairs(tree_node node) {
    EACH_WALK(w, node) {
        f64 *even = w->t + 2 * node.at, *odd = even + node.slots;
        EACH_VECTOR(i, node.slots) {
            const vz x = vz_load(even + i), y = vz_load(odd + i);
            const vz twiddle = vz_load(tercel_natural_twiddles + node.slots + i);
            vz_store(even + i, vz_add(x, y));
            vz_store(odd + i, vz_mul(vz_sub(x, y), twiddle, true));
        }
    }
}

FORCE_INLINE void turn_pairs(tree_node node) {
    const vz scale = vz_splat(power_of_two((int)node.depth + 1));
    EACH_WALK(w, node) {
        f64 *even = w->t + 2 * node.at, *odd = even + node.slots;
        const f64 *rho = rho_of(w, node);
        EACH_VECTOR(i, node.slots) {
            const vz twiddle = vz_load(tercel_natural_twiddles + node.slots + i);
            const vz y = vz_mul(vz_load(odd + i), twiddle, false);
            const vz ratio = vz_by_parts(vz_load_reals(rho + i / 2), scale);
            vz_store(even + i, add_signed(vz_load(even + i), ratio, y, node.mirrored));
            vz_store(odd + i, y);
        }
    }
}

FORCE_INLINE void merge_pairs(tree_node node) {
    EACH_WALK(w, node) {
        f64 *even = w->t + 2 * node.at, *odd = even + node.slots;
        const f64 *rho = rho_of(w, node);
        EACH_VECTOR(i, node.slots) {
            const vz x = vz_load(even + i), y = vz_load(odd + i);
            const vz ratio = vz_load_reals(rho + i / 2);
            vz_store(even + i, vz_add(x, add_signed(y, ratio, y, !node.mirrored)));
            vz_store(odd + i, vz_sub(x, add_signed(y, ratio, y, node.mirrored)));
        }
    }
}

/* Half a node of eight slots, for signatures that share a vector. It is two calls, so that other
 * signatures can fill the wait between them. */
FORCE_INLINE void walk_half_of_eight(tree_node node, size_t positions, size_t odd) {
    const tree_node child = child_of(node, odd);
    block_state b = {.positions = positions,
                     .signatures = node.signatures,
                     .number = first_in_tree(node) / 8 + ((odd ^ node.mirrored) << node.depth),
                     .count = (size_t)1 << child.depth,
                     .mirrored = node.mirrored,
                     .length = node.walks->length};
    UNROLL
    for (size_t k = 0; k < VZ_SLOTS; k++) {
        b.walks[k] = &node.walks[min_size(k, node.signatures - 1)];
    }
    odd ? split_pairs(node) : turn_pairs(node);
    walk_block(&b, child.at, child.row, (int)child.depth);
    EACH_WALK(w, node) { w->length = b.length; }
    if (!odd) {
        merge_pairs(node);
    }
}

FORCE_INLINE void walk_eight_in_a_group(tree_node node) {
    UNROLL
    for (size_t even = 0; even < 2; even++) {
        for (size_t k = 0; k < node.signatures; k += VZ_SLOTS) {
            tree_node some = node;
            some.walks += k;
            some.signatures = min_size(node.signatures - k, VZ_SLOTS);
            walk_half_of_eight(some, VZ_SLOTS, !even);
        }
    }
}

/* A lone signature waits for each step, so its lowest nodes stay in registers. For that, the
 * compiler needs every offset as a constant. */
FORCE_INLINE void walk_sixteen_alone(tree_node given, unsigned depth) {
    rounding_walk alone = *given.walks;
    alone.t += 2 * given.at;
    const tree_node node = {&alone, 1, given.mirrored, 16, depth, given.first, 0, given.row};
    split_pairs(node);
    walk_half_of_eight(child_of(node, 1), 1, 1);
    walk_half_of_eight(child_of(node, 1), 1, 0);
    turn_pairs(node);
    walk_half_of_eight(child_of(node, 0), 1, 1);
    walk_half_of_eight(child_of(node, 0), 1, 0);
    merge_pairs(node);
    given.walks->length = alone.length;
}

typedef void node_walker(rounding_walk walks[], size_t signatures, size_t slots, unsigned depth,
                         size_t first, size_t row);

FORCE_INLINE void walk_child_node(node_walker *walk, tree_node node, size_t odd) {
    const tree_node child = child_of(node, odd);
    walk(child.walks, child.signatures, child.slots, child.depth, child.first, child.row);
}

FORCE_INLINE void walk_node(tree_node node, node_walker *walk) {
    if (VF_LANES > 1 && node.slots == 16 && node.signatures == 1) {
        node.depth == 4 ? walk_sixteen_alone(node, 4) : walk_sixteen_alone(node, 5);
    } else if (node.slots == 8) {
        walk_eight_in_a_group(node);
    } else {
        if (!node.mirrored || first_in_tree(node) != 0) { /* or the correction is still 0 */
            split_pairs(node);
        }
        walk_child_node(walk, node, 1);
        turn_pairs(node);
        walk_child_node(walk, node, 0);
        merge_pairs(node);
    }
}

NEVER_INLINE static void walk_mirrored(rounding_walk walks[], size_t signatures, size_t slots,
                                       unsigned depth, size_t first, size_t row) {
    walk_node((tree_node){walks, signatures, true, slots, depth, first, first, row}, walk_mirrored);
}

NEVER_INLINE static void walk_upright(rounding_walk walks[], size_t signatures, size_t slots,
                                      unsigned depth, size_t first, size_t row) {
    walk_node((tree_node){walks, signatures, false, slots, depth, first, first, row}, walk_upright);
}

/* Walk 0 or 1 of each signature, from the root. */
FORCE_INLINE void walk_tree(rounding_walk walks[], size_t signatures, size_t walk, size_t n) {
    (walk == 0 ? walk_mirrored : walk_upright)(walks, signatures, n / 2, 0, 0, 0);
}

#endif
