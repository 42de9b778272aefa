/* The bottom of the walk: a block's four leaves, which are sampled by rounding. All is secret.
 *
 * Here a vz holds the same value of VZ_SLOTS signatures, one at each *position*, or one
 * signature's at every position. */
#ifndef TERCEL_ENGINE_ROUNDING_BLOCK_IMPL_H
#define TERCEL_ENGINE_ROUNDING_BLOCK_IMPL_H

#include "arch/interleaved_impl.h"
#include "engine/rounding/tree_impl.h"

#define VZ_STEP (2 * VZ_SLOTS) /* floats */

/* One of a signature's two walks. */
typedef struct {
    vz length; /* the sum of (lambda (sample - centre))^2: for walk k of a group, at position k mod
                  VZ_SLOTS */
    f64 *t;    /* n/2 slots in natural order */
    const f64 *noise;       /* the planes X0 and X1 */
    const int16_t *targets; /* q times the target's fractions, in rows (see rows_of_targets) */
    const f64 *rho, *blocks, *lambda;
} rounding_walk;

typedef struct {
    const rounding_walk *walks[VZ_SLOTS];
    size_t positions;     /* 1, or VZ_SLOTS */
    size_t signatures;    /* how many of those differ; the last fills the other positions */
    size_t number, count; /* of the block, and of all blocks */
    bool mirrored;
    vz target[4]; /* each leaf's, with the correction once that is added */
    vz length;
} block_state;

/* Clang unrolls it only with a literal bound. */
#define EACH_POSITION(position, b) \
    UNROLL for (size_t position = 0; (position) < VZ_SLOTS; \
                (position)++) if ((position) < (b)->positions)

/* Sets `out` to the value that each position's walk gives. */
#define FROM_EACH_WALK(out, b, value) \
    EACH_POSITION(position, b) { \
        const rounding_walk *walk = (b)->walks[position]; \
        (out) = vz_insert(out, value, position); \
    }

FORCE_INLINE f64 power_of_two(int exponent) { return (f64)(1023 + exponent) << 52; }

/* sum + a b, or sum - a b for the mirror image, part by part. */
FORCE_INLINE vz add_signed(vz sum, vz a, vz b, bool mirrored) {
    return vz_by_parts_add(mirrored ? vz_neg(a) : a, b, sum);
}

/* centre + L u, for the entry whose parts are in these planes. */
FORCE_INLINE vz add_entry(vz centre, const block_state *b, size_t re, size_t im, vz u) {
    vz real = u, imaginary = u;
    FROM_EACH_WALK(real, b, vz_load_real(&walk->blocks[re * b->count + b->number]))
    FROM_EACH_WALK(imaginary, b, vz_load_real(&walk->blocks[im * b->count + b->number]))
    return add_signed(add_signed(centre, real, u, b->mirrored), imaginary, vz_times_i(u),
                      b->mirrored);
}

/* Samples leaf j and returns its remainder. The centre is split before the noise is added, since
 * that sum must not lose the noise's low bits. */
FORCE_INLINE vz round_leaf(block_state *b, size_t j, vz centre) {
    const size_t leaf = (b->mirrored ? 3 - j : j) * b->count + b->number;
    vz noise = centre, lambda = centre;
    FROM_EACH_WALK(noise, b, vz_load_parts(&walk->noise[leaf], &walk->noise[4 * b->count + leaf]))
    FROM_EACH_WALK(lambda, b, vz_load_real(&walk->lambda[leaf]))
    const vz whole = vz_round(centre), fraction = vz_sub(centre, whole);
    const vz step = vz_round(vz_add(fraction, noise));
    const vz distance = vz_by_parts(vz_sub(step, fraction), lambda);
    b->length = vz_by_parts_add(distance, distance, b->length);
#ifdef TERCEL_OBSERVED
    const vz sample = vz_add(vz_add(whole, step), vz_splat(ROUNDING_SHIFT_BITS));
    for (size_t i = 0; i < 2 * b->signatures; i++) {
        tercel_sample_record record = {vz_part(centre, i), vz_part(lambda, i),
                                       (int32_t)vz_part(sample, i)};
        TERCEL_OBSERVE(TERCEL_EVENT_SAMPLE, &record, sizeof record);
    }
#endif
    return vz_sub(vz_sub(b->target[j], whole), step);
}

/* From one vector of each walk's slots to one vector for each slot. */
FORCE_INLINE void spread_slots(vz v[VZ_SLOTS], size_t positions) {
    if (positions > 1) {
        vz_transpose(v);
        return;
    }
    UNROLL
    for (size_t k = 1; k <= VZ_SLOTS; k++) {
        v[VZ_SLOTS - k] = vz_repeat(v[0], VZ_SLOTS - k);
    }
}

FORCE_INLINE void gather_slots(vz v[VZ_SLOTS], size_t positions) {
    if (positions > 1) {
        vz_transpose(v);
        return;
    }
    UNROLL
    for (size_t k = 0; k < VZ_SLOTS; k++) {
        v[0] = vz_insert(v[0], v[k], k);
    }
}

/* A *block* is a node of four slots, whose LDL is written out whole: L[j, k] weighs the remainder
 * of leaf k in the centre of leaf j, and the leaves are sampled in the order 3, 1, 2, 0.
 *
 * This walks the one whose first slot is `at`, and whose first coefficient is `row`. Its
 * correction is 2^scale times too large. */
FORCE_INLINE void walk_block(block_state *b, size_t at, size_t row, int scale) {
    const f64 c = COS_EIGHTH_BITS, s = SIN_EIGHTH_BITS, r = ROOT_HALF_BITS;
    const bool mirrored = b->mirrored;
    vz x[4], u[4];
    UNROLL
    for (size_t k = 0; k < 4; k += VZ_SLOTS) {
        EACH_POSITION(position, b) {
            x[k + position] = vz_load(b->walks[position]->t + 2 * (at + k));
            b->target[k + position] =
                vz_by_parts(vz_load_i16(b->walks[position]->targets + 8 * row + 2 * k),
                            vz_splat(INVERSE_Q_BITS));
        }
        spread_slots(x + k, b->positions);
        spread_slots(b->target + k, b->positions);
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
        b->target[3 - j] =
            vz_by_parts_add(x[3 - j], vz_splat(power_of_two(-2 - scale)), b->target[3 - j]);
    }

    const size_t l13 = mirrored ? BLOCK_L02 : BLOCK_L13, l02 = mirrored ? BLOCK_L13 : BLOCK_L02;
    const size_t l03 = BLOCK_L03 + mirrored * BLOCK_MIRRORED,
                 l01 = BLOCK_L01 + mirrored * BLOCK_MIRRORED;
    u[3] = round_leaf(b, 3, b->target[3]);
    u[1] = round_leaf(b, 1, add_entry(b->target[1], b, l13, l13, u[3]));
    vz centre = add_entry(b->target[2], b, BLOCK_L23, BLOCK_L23 + 1, u[3]);
    u[2] = round_leaf(b, 2, add_entry(centre, b, BLOCK_L21, BLOCK_L21 + 1, u[1]));
    centre = add_entry(add_entry(b->target[0], b, l03, l03 + 1, u[3]), b, l01, l01 + 1, u[1]);
    u[0] = round_leaf(b, 0, add_entry(centre, b, l02, l02, u[2]));

    /* And from the remainders back to slots. */
    const vz p1 = vz_mul_constant(u[1], c, s), p2 = vz_mul_constant(u[2], r, r),
             p3 = vz_mul_constant(u[3], s, c);
    const vz even[2] = {vz_add(u[0], p2), vz_sub(u[0], p2)};
    const vz odd[2] = {vz_add(p1, p3), vz_times_i(vz_sub(p1, p3))};
    UNROLL
    for (size_t k = 0; k < 4; k++) {
        x[k] = k < 2 ? vz_add(even[k], odd[k]) : vz_sub(even[k - 2], odd[k - 2]);
    }
    UNROLL
    for (size_t k = 0; k < 4; k += VZ_SLOTS) {
        gather_slots(x + k, b->positions);
        EACH_POSITION(position, b) {
            vz_store(b->walks[position]->t + 2 * (at + k), x[k + position]);
        }
    }
}

#endif
