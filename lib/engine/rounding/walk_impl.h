/* ffSampling by rounding: Babai's nearest plane, with the noise added at each leaf. It has no trial
 * and no branch on a secret, and declassifies nothing.
 *
 * Only the *correction* to the target is transformed: what earlier samples added to it. The
 * target's own coefficients join at the blocks. A walk replaces the correction by the *remainder*,
 * which is the corrected target less the sample; the samples themselves are never stored. A split
 * does not halve, so a node's correction is too large by the number of nodes on its level. */
#ifndef TERCEL_ENGINE_ROUNDING_WALK_IMPL_H
#define TERCEL_ENGINE_ROUNDING_WALK_IMPL_H

#include "arch/interleaved_impl.h"
#include "engine/rounding/tree_impl.h"

#define VZ_STEP (2 * VZ_SLOTS) /* floats */

/* One of a signature's two walks. */
typedef struct {
    vz length;              /* the sum of (lambda (sample - centre))^2, in its two parts */
    f64 *t;                 /* n/2 slots in natural order */
    const f64 *noise;       /* the planes X0 and X1 */
    const int16_t *targets; /* q times the target's fractions, in rows (see rows_of_targets) */
    const f64 *rho, *blocks, *lambda;
} rounding_walk;

/* Where a node is. */
typedef struct {
    size_t at;  /* its first slot */
    size_t row; /* the first coefficient of the target that it holds */
    unsigned depth;
} node_place;

FORCE_INLINE node_place child_of(node_place node, size_t slots, size_t odd) {
    return (node_place){node.at + odd * slots / 2, node.row + (odd << node.depth), node.depth + 1};
}

FORCE_INLINE f64 power_of_two(int exponent) { return (f64)(1023 + exponent) << 52; }

/* sum + a b, or sum - a b for the mirror image, part by part. */
FORCE_INLINE vz add_signed(vz sum, vz a, vz b, bool mirrored) {
    return vz_by_parts_add(mirrored ? vz_neg(a) : a, b, sum);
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
    UNROLL for (size_t i = piece; i < piece + 8; i += VZ_STEP)

FORCE_INLINE const f64 *rho_of(const rounding_walk *w, node_place node, size_t slots, size_t n,
                               bool mirrored) {
    return w->rho + node.depth * (n / 4) + (mirrored ? n / 2 - slots - node.at : node.at) / 2;
}

/* The state of a block's four leaves. Each value is one complex number, repeated in every slot. */
typedef struct {
    const rounding_walk *walk;
    size_t number, count; /* of the block, and of all blocks */
    bool mirrored;
    vz target[4], length;
} block_state;

/* centre + L u, for the entry whose parts are in these planes. */
FORCE_INLINE vz add_entry(vz centre, const block_state *b, size_t re, size_t im, vz u) {
    const f64 *entry = b->walk->blocks + b->number;
    centre = add_signed(centre, vz_splat(entry[re * b->count]), u, b->mirrored);
    return add_signed(centre, vz_splat(entry[im * b->count]), vz_times_i(u), b->mirrored);
}

/* Samples leaf j and returns its remainder. The centre is split before the noise is added, since
 * that sum must not lose the noise's low bits. */
FORCE_INLINE vz round_leaf(block_state *b, size_t j, vz centre) {
    const size_t leaf = (b->mirrored ? 3 - j : j) * b->count + b->number;
    const f64 *noise = b->walk->noise + leaf;
    const vz whole = vz_round(centre), fraction = vz_sub(centre, whole);
    const vz step = vz_round(vz_add(fraction, vz_of(noise[0], noise[4 * b->count])));
    const vz distance = vz_by_parts(vz_sub(step, fraction), vz_splat(b->walk->lambda[leaf]));
    b->length = vz_by_parts_add(distance, distance, b->length);
#ifdef TERCEL_OBSERVED
    for (size_t part = 0; part < 2; part++) {
        const f64 sample =
            vz_first(vz_add(vz_add(whole, step), vz_splat(ROUNDING_SHIFT_BITS)), part);
        tercel_sample_record record = {vz_first(centre, part), b->walk->lambda[leaf],
                                       (int32_t)sample};
        TERCEL_OBSERVE(TERCEL_EVENT_SAMPLE, &record, sizeof record);
    }
#endif
    return vz_sub(vz_sub(b->target[j], whole), step);
}

/* The four leaves of a block, whose slots are at t. `number` is that of its entries. */
FORCE_INLINE vz walk_block(const rounding_walk *w, vz length, f64 *t, node_place node,
                           size_t number, size_t n, bool mirrored) {
    const f64 c = COS_EIGHTH_BITS, s = SIN_EIGHTH_BITS, r = ROOT_HALF_BITS;
    block_state b = {
        .walk = w, .number = number, .count = n / 8, .mirrored = mirrored, .length = length};
    vz x[4], u[4];
    UNROLL
    for (size_t k = 0; k < 4; k++) {
        x[k] = vz_repeat(vz_load(t + k / VZ_SLOTS * VZ_STEP), k % VZ_SLOTS);
        const vz own = vz_load_i16(w->targets + 8 * node.row + k / VZ_SLOTS * VZ_STEP);
        b.target[k] = vz_repeat(vz_by_parts(own, vz_splat(INVERSE_Q_BITS)), k % VZ_SLOTS);
    }

    /* From slots to coefficients, each of which is added to the target's. */
    const vz sum0 = vz_add(x[0], x[2]), sum1 = vz_add(x[1], x[3]);
    const vz difference0 = vz_sub(x[0], x[2]), difference1 = vz_times_i(vz_sub(x[1], x[3]));
    x[3] = vz_mul_constant(vz_add(difference0, difference1), s, c ^ SIGN_BIT);
    x[1] = vz_mul_constant(vz_sub(difference0, difference1), c, s ^ SIGN_BIT);
    x[2] = vz_mul_constant(vz_sub(sum0, sum1), r, r ^ SIGN_BIT);
    x[0] = vz_add(sum0, sum1);
    UNROLL
    for (size_t j = 0; j < 4; j++) {
        b.target[3 - j] = vz_by_parts_add(x[3 - j], vz_splat(power_of_two(-2 - (int)node.depth)),
                                          b.target[3 - j]);
    }

    const size_t l13 = mirrored ? BLOCK_L02 : BLOCK_L13, l02 = mirrored ? BLOCK_L13 : BLOCK_L02;
    const size_t l03 = BLOCK_L03 + mirrored * BLOCK_MIRRORED,
                 l01 = BLOCK_L01 + mirrored * BLOCK_MIRRORED;
    u[3] = round_leaf(&b, 3, b.target[3]);
    u[1] = round_leaf(&b, 1, add_entry(b.target[1], &b, l13, l13, u[3]));
    vz centre = add_entry(b.target[2], &b, BLOCK_L23, BLOCK_L23 + 1, u[3]);
    u[2] = round_leaf(&b, 2, add_entry(centre, &b, BLOCK_L21, BLOCK_L21 + 1, u[1]));
    centre = add_entry(add_entry(b.target[0], &b, l03, l03 + 1, u[3]), &b, l01, l01 + 1, u[1]);
    u[0] = round_leaf(&b, 0, add_entry(centre, &b, l02, l02, u[2]));

    /* And from the remainders back to slots. */
    const vz p1 = vz_mul_constant(u[1], c, s), p2 = vz_mul_constant(u[2], r, r),
             p3 = vz_mul_constant(u[3], s, c);
    const vz even[2] = {vz_add(u[0], p2), vz_sub(u[0], p2)};
    const vz odd[2] = {vz_add(p1, p3), vz_times_i(vz_sub(p1, p3))};
    vz joined = u[0];
    UNROLL
    for (size_t k = 0; k < 4; k++) {
        const vz slot = k < 2 ? vz_add(even[k], odd[k]) : vz_sub(even[k - 2], odd[k - 2]);
        joined = vz_insert(joined, slot, k % VZ_SLOTS);
        if (k % VZ_SLOTS == VZ_SLOTS - 1) {
            vz_store(t + k / VZ_SLOTS * VZ_STEP, joined);
        }
    }
    return b.length;
}

/* A node of eight slots. Signatures take each step in turn, which fills each other's waits. */
FORCE_INLINE void walk_eight(rounding_walk walks[], size_t ways, node_place node, size_t n,
                             bool mirrored) {
    const size_t first = (mirrored ? n / 2 - 8 - node.at : node.at) / 8;
    const size_t even = first + mirrored * n / 16, odd = first + !mirrored * n / 16;
    const vz scale = vz_splat(power_of_two((int)node.depth + 1));
    for (rounding_walk *w = walks; w != walks + ways; w++) {
        f64 *t = w->t + 2 * node.at;
        EACH_VECTOR(i, 8) { split_slots_at(t, 8, i); }
        w->length = walk_block(w, w->length, t + 8, child_of(node, 8, 1), odd, n, mirrored);
    }
    for (rounding_walk *w = walks; w != walks + ways; w++) {
        f64 *t = w->t + 2 * node.at;
        const f64 *rho = rho_of(w, node, 8, n, mirrored);
        EACH_VECTOR(i, 8) { turn_slots_at(t, 8, i, rho, scale, mirrored); }
        w->length = walk_block(w, w->length, t, child_of(node, 8, 0), even, n, mirrored);
        EACH_VECTOR(i, 8) { merge_slots_at(t, 8, i, rho, mirrored); }
    }
}

/* For one signature, the node stays in registers. */
FORCE_INLINE void walk_lowest(rounding_walk walks[], size_t ways, node_place node, size_t n,
                              bool mirrored) {
    if (VF_LANES > 1 && ways == 1) {
        rounding_walk alone = *walks;
        walk_eight(&alone, 1, node, n, mirrored);
        walks->length = alone.length;
    } else {
        walk_eight(walks, ways, node, n, mirrored);
    }
}

typedef void node_walker(rounding_walk walks[], size_t ways, size_t at, size_t row, unsigned depth,
                         size_t n);

FORCE_INLINE void walk_node(rounding_walk walks[], size_t ways, node_place node, size_t n,
                            node_walker *walk_child, bool mirrored) {
    const size_t slots = n / 2 >> node.depth;
    if (slots == 8) {
        walk_lowest(walks, ways, node, n, mirrored);
        return;
    }
    const node_place even = child_of(node, slots, 0), odd = child_of(node, slots, 1);
    const vz scale = vz_splat(power_of_two((int)even.depth));
    /* The first walk's correction is 0 until its first leaf. */
    for (size_t k = 0; k < ways && !(mirrored && node.at + slots == n / 2); k++) {
        f64 *t = walks[k].t + 2 * node.at;
        EACH_VECTOR(i, slots) { split_slots_at(t, slots, i); }
    }
    walk_child(walks, ways, odd.at, odd.row, odd.depth, n);
    for (size_t k = 0; k < ways; k++) {
        f64 *t = walks[k].t + 2 * node.at;
        const f64 *rho = rho_of(&walks[k], node, slots, n, mirrored);
        EACH_VECTOR(i, slots) { turn_slots_at(t, slots, i, rho, scale, mirrored); }
    }
    walk_child(walks, ways, even.at, even.row, even.depth, n);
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
