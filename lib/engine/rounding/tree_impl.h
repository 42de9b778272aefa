/* ffLDL in real numbers, for the rounding engine. All is secret. Nothing here is fused or divided
 * in hardware, so an expanded key is the same on every back end.
 *
 * A node of M slots is in *natural order*: slot k is at exp(i pi (4k + 1) / 2M), and pairs with
 * slot k + M/2. Diagonal entries x and y of such a pair give rho = (x - y) / (x + y), the even
 * child's (x + y) / 2 and the odd child's 2 x y / (x + y).
 *
 * The second walk has the tree of a = f f* + g g*. The first has that of q^2 / a, which is its
 * *mirror* image: the children change places, rho changes sign, and a leaf x stands for q^2 / x. So
 * one tree serves both.
 *
 * A node of four slots is a *block*, whose LDL is written out whole. Blocks are numbered with all
 * even children first. Leaf j of block b is number j n/8 + b, and so is its mirror image. */
#ifndef TERCEL_ENGINE_ROUNDING_TREE_IMPL_H
#define TERCEL_ENGINE_ROUNDING_TREE_IMPL_H

#include "engine/binary64/gram_impl.h"
#include "engine/rounding/draw_impl.h"

/* A block's entries, each in a plane of n/8 floats. L[j, k] weighs the remainder of leaf k in the
 * centre of leaf j. L13 and L02 have equal parts. The mirror image has minus each of them, with
 * those two exchanged, and minus its own last two. */
enum {
    BLOCK_L13 = 0,
    BLOCK_L02 = 1,
    BLOCK_L23 = 2,
    BLOCK_L21 = BLOCK_L23 + 2,
    BLOCK_L03 = BLOCK_L21 + 2,
    BLOCK_L01 = BLOCK_L03 + 2,
    BLOCK_MIRRORED = 4, /* added to the last two */
    BLOCK_PLANES = BLOCK_L01 + 2 + BLOCK_MIRRORED
};

typedef struct {
    f64 *rho;    /* n/4 for each level, from the root down to the nodes of eight slots */
    f64 *blocks; /* BLOCK_PLANES */
    f64 *lambda[2], *sigma[2]; /* n/2 each: of the mirrored walk, and then of the other */
} rounding_tree;

#define COS_EIGHTH_BITS 0x3FED906BCF328D46U /* of pi / 8 */
#define SIN_EIGHTH_BITS 0x3FD87DE2A6AEA963U

/* Replaces x and y by the children's entries, and returns rho. */
FORCE_INLINE vf decompose_pair(vf *x, vf *y) {
    const vf mean = vf_scale(vf_add(*x, *y), -1), inverse = vf_reciprocal(mean);
    const vf rho = vf_mul(vf_scale(vf_sub(*x, *y), -1), inverse);
    *y = vf_mul(vf_mul(*x, *y), inverse);
    *x = mean;
    return rho;
}

/* x exp(i pi / 4) */
FORCE_INLINE vc eighth_turn(vc x) {
    return vc_mul_real((vc){vf_sub(x.re, x.im), vf_add(x.re, x.im)}, vf_splat(ROOT_HALF_BITS));
}

/* Stores VF_LANES blocks from number `at`, and replaces their four slots by their leaves. */
FORCE_INLINE void store_blocks(f64 *planes, size_t count, size_t at, vf d[4]) {
    const vf a = decompose_pair(&d[0], &d[2]), b = decompose_pair(&d[1], &d[3]);
    const vf even = decompose_pair(&d[0], &d[1]), odd = decompose_pair(&d[2], &d[3]);
    const vf leaf_1 = d[2];
    d[2] = d[1];
    d[1] = leaf_1;

    /* alpha and beta are exp(i pi / 8) (a +- i b) / 2. */
    const vc turn = vc_scale((vc){vf_splat(COS_EIGHTH_BITS), vf_splat(SIN_EIGHTH_BITS)}, -1);
    const vc alpha = vc_mul(turn, (vc){a, b}), beta = vc_mul_conj(turn, (vc){a, b});
    vf_store(planes + BLOCK_L13 * count + at, vf_mul(odd, vf_splat(ROOT_HALF_BITS)));
    vf_store(planes + BLOCK_L02 * count + at, vf_mul(even, vf_splat(ROOT_HALF_BITS)));
    vc_put(slots_at(planes + BLOCK_L23 * count, count), at, alpha, true);
    vc_put(slots_at(planes + BLOCK_L21 * count, count), at, vc_conj(eighth_turn(vc_conj(beta))),
           true);
    UNROLL
    for (size_t side = 0; side <= BLOCK_MIRRORED; side += BLOCK_MIRRORED) {
        const vf rho = side == 0 ? even : vf_neg(odd);
        vc_put(slots_at(planes + (BLOCK_L03 + side) * count, count), at,
               eighth_turn(vc_add(beta, vc_mul_real(alpha, rho))), true);
        vc_put(slots_at(planes + (BLOCK_L01 + side) * count, count), at,
               vc_add(alpha, vc_mul_real(beta, rho)), true);
    }
}

/* `count` vectors that hold rows of `count` values become their columns, or the reverse. */
FORCE_INLINE void transpose_rows(vf v[], size_t count, bool to_columns) {
    UNROLL
    for (size_t round = 1; round < count; round *= 2) {
        vf moved[8];
        UNROLL
        for (size_t i = 0; i < count / 2; i++) {
            vf a = v[to_columns ? 2 * i : i], b = v[to_columns ? 2 * i + 1 : i + count / 2];
            to_columns ? vf_unzip(&a, &b) : vf_zip(&a, &b);
            moved[to_columns ? i : 2 * i] = a;
            moved[to_columns ? i + count / 2 : 2 * i + 1] = b;
        }
        UNROLL
        for (size_t i = 0; i < count; i++) {
            v[i] = moved[i];
        }
    }
}

/* The last three levels, with a node of eight slots in each lane. The leaves go to `out`. */
NEVER_INLINE static void store_lowest_levels(f64 *rho, f64 *blocks, f64 *out, const f64 *diagonal,
                                             size_t n) {
    for (size_t node = 0; node < n / 16; node += VF_LANES) {
        vf d[8], ratios[4];
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            d[k] = vf_load(diagonal + 8 * node + k * VF_LANES);
        }
        transpose_rows(d, 8, true);
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            ratios[k] = decompose_pair(&d[k], &d[k + 4]);
        }
        transpose_rows(ratios, 4, false);
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            vf_store(rho + 4 * node + k * VF_LANES, ratios[k]);
        }
        for (size_t side = 0; side < 2; side++) {
            const size_t block = side * n / 16 + node;
            store_blocks(blocks, n / 8, block, d + 4 * side);
            UNROLL
            for (size_t j = 0; j < 4; j++) {
                vf_store(out + j * n / 8 + block, d[4 * side + j]);
            }
        }
    }
}

/* Builds the tree from the n/2 slots of a, in natural order, which it overwrites. lambda = sqrt(x)
 * / sigma for a leaf x. False if one is out of range. The arrays of widths are written in the order
 * lambda, sigma, so they may be one array where neither is wanted. */
static bool store_rounding_tree(const rounding_tree *tree, f64 *diagonal,
                                const tercel_sampling_rules *rules) {
    const size_t n = (size_t)1 << rules->logn;
    f64 *rho = tree->rho, *leaves = tree->sigma[1];
    for (size_t half = n / 4; half >= 8; half /= 2) {
        for (f64 *node = diagonal; node != diagonal + n / 2; node += 2 * half) {
            for (size_t k = 0; k < half; k += VF_LANES, rho += VF_LANES) {
                vf x = vf_load(node + k), y = vf_load(node + half + k);
                vf_store(rho, decompose_pair(&x, &y));
                vf_store(node + k, x);
                vf_store(node + half + k, y);
            }
        }
    }
    store_lowest_levels(rho, tree->blocks, leaves, diagonal, n);
    const vf inverse_sigma = vf_splat(rules->inverse_sigma);
    vq outside = vq_splat(0);
    for (size_t i = 0; i < n / 2; i += VF_LANES) {
        const vf x = vf_load(leaves + i);
        vf y = vf_inverse_root(x);
        TERCEL_OBSERVE(TERCEL_EVENT_LEAVES, &y, sizeof y);
        const vf mirrored = vf_mul(vf_mul(vf_splat(Q_BITS), y), inverse_sigma),
                 upright = vf_mul(vf_mul(x, y), inverse_sigma);
        outside |= out_of_range(mirrored, rules->logn) | out_of_range(upright, rules->logn) |
                   (0 - mirror_error(mirrored, upright, rules->inverse_sigma));
        vf_store(tree->lambda[0] + i, mirrored);
        vf_store(tree->lambda[1] + i, upright);
    }
    for (size_t walk = 0; walk < 2; walk++) {
        for (size_t i = 0; i < n / 2; i += VF_LANES) {
            vf_store(tree->sigma[walk] + i, vf_reciprocal(vf_load(tree->lambda[walk] + i)));
        }
    }
    /* Public: the same for every valid key. */
    return declassify_is_zero((uint32_t)any_lane(outside >> 63));
}

#endif
