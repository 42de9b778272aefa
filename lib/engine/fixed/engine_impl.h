/* The fixed-point engine's calls (engine/engine.h), and where each keeps what. */
#ifndef TERCEL_ENGINE_FIXED_ENGINE_IMPL_H
#define TERCEL_ENGINE_FIXED_ENGINE_IMPL_H

#include "engine/fixed/group_walk_impl.h"
#include "engine/fixed/smallest_impl.h"

#ifdef TERCEL_PROBES
#include "engine/fixed/probes_impl.h"
#endif

/* Each layout gives the offsets of its parts, in units of n bytes, as engine/engine.h describes. */

/* An expanded key. */
enum {
    KEY_MULTIPLIERS = 0, /* NTT(f) and NTT(F) */
    KEY_LAMBDAS = 8,     /* of the mirrored walk, and then of the other */
    KEY_ROOT = 16,       /* L */
    KEY_TREE = 28        /* 3 (logn - 1) */
};
#define FIXED_KEY_BYTES(logn) ((KEY_TREE + 3 * ((logn) - 1)) << (logn))

/* The scratch while a key is expanded, after gram_terms. */
enum { EXPANDING_DIAGONAL = 0, EXPANDING_A = GRAM_END, EXPANDING_B = 20, EXPANDING_END = 24 };

/* The scratch of a walk over a stored tree. split_target first borrows the correction's part. */
enum { STORED_CORRECTION = 0, STORED_RESTS = 12, STORED_END = 24 };

/* The small walk's scratch. The integers of a are only the n/2 that determine it. */
enum {
    SMALL_CORRECTION = 0,
    SMALL_DIAGONAL = 12,
    SMALL_SPARE = 18,
    SMALL_A = 24,
    SMALL_B = 26,
    SMALL_RESTS = 30,
    SMALL_END = 34,
    SMALL_FIRST_PAIRS = GRAM_END, /* of a, before the walk */
    SMALL_TARGET_SCRATCH = GRAM_A,
    SMALL_PAIRS = SMALL_A - 4, /* of a, where its FFT will end */
    SMALL_ROOT = SMALL_SPARE   /* L, between the walks, over the spare cells and both Gram terms */
};
_Static_assert(FIXED_KEY_BYTES(9) <= EXPANDED_KEY_BYTES(9) &&
                   FIXED_KEY_BYTES(10) <= EXPANDED_KEY_BYTES(10) &&
                   EXPANDING_END << 9 <= EXPAND_SCRATCH_BYTES(9) &&
                   SMALL_END << 9 == FIXED_SCRATCH_BYTES(9) && SMALL_ROOT + 12 == SMALL_RESTS,
               "engine.h");

/* Level by level, so that no division waits for another. The leaves replace the diagonal. */
static void store_tree(fx_cell *rho, fx_cell *diagonal, size_t slots) {
    for (size_t stride = 1; stride < slots; stride *= 2, rho += slots / 2) {
        REPORT_PROGRESS();
        if (DONE_IN_LANES(slots, decompose_in_lanes(rho, diagonal, stride, slots / 2))) {
            continue;
        }
        for (size_t i = 0; i < slots / 2; i++) {
            fx_cell *pair = diagonal + 2 * i - (i & (stride - 1));
            decompose(pair, pair + stride, rho + i, pair, stride);
        }
    }
}

/* A leaf's lambda times its mirror image's is q / sigma^2. Nonzero unless each is, within 2^-48:
 * one wrong leaf that stayed in a prepared key would give the key away. */
static uint32_t mirror_errors(const uint64_t *lambdas, size_t n,
                              const tercel_sampling_rules *rules) {
    const uint64_t inverse = inverse_sigma_of(rules) << 7;
    const uint64_t least =
        fraction_mul(fraction_mul(inverse, inverse), (uint64_t)Q << 50) - (1 << 16);
    uint64_t errors = 0;
    for (size_t i = 0; i < n / 2; i++) {
        errors |= fraction_mul(lambdas[i], lambdas[n - 1 - i]) - least;
    }
    return (uint32_t)(errors >> 32) | (uint32_t)errors >> 17;
}

/* Returns nonzero if a leaf is out of range, or wrong. */
static uint32_t store_lambdas(uint64_t *lambdas, const fx_cell *leaves, size_t slots,
                              const tercel_sampling_rules *rules) {
    uint32_t invalid = 0;
    const bool roots_stored =
        DONE_IN_LANES(slots, inverse_roots_in_lanes(lambdas + slots, leaves, slots));
    for (size_t i = 0; i < slots; i++) {
        const uint64_t root = roots_stored ? lambdas[slots + i] : leaf_root(&leaves[i]);
        lambdas[slots - 1 - i] = leaf_lambda(&invalid, &leaves[i], root, true, rules);
        lambdas[slots + i] = leaf_lambda(&invalid, &leaves[i], root, false, rules);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_LEAVES, lambdas, 2 * slots * sizeof *lambdas);
    return invalid | mirror_errors(lambdas, 2 * slots, rules);
}

static bool expand_fixed_key(void *expanded, const tercel_basis *basis,
                             const tercel_sampling_rules *rules, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    residue *a = PART(scratch, EXPANDING_A), *b = PART(scratch, EXPANDING_B);
    fx_cell *diagonal = PART(scratch, EXPANDING_DIAGONAL);
    uint32_t invalid = gram_terms(scratch, basis, logn);
    memcpy(PART(expanded, KEY_MULTIPLIERS), PART(scratch, GRAM_MULTIPLIERS), GRAM_A * n);
    pair_coefficients(a, PART(scratch, GRAM_A), n);
    pair_coefficients(b, PART(scratch, GRAM_B), n);
    invalid |= transform_diagonal(diagonal, a, n);
    if (!declassify_is_zero(invalid)) { /* Public: the same for every valid key. */
        return false;
    }
    fixed_fft(PART(expanded, KEY_ROOT), b, n);
    divide_by_diagonal(PART(expanded, KEY_ROOT), diagonal, n);
    store_tree(PART(expanded, KEY_TREE), diagonal, n / 2);
    invalid = store_lambdas(PART(expanded, KEY_LAMBDAS), diagonal, n / 2, rules);
    return declassify_is_zero(invalid); /* Public: the same for every valid key. */
}

/* The correction's room is first the scratch of split_target. */
static void start_stored_walks(walk_state *w, const tercel_sampling *item,
                               const tercel_sampling_rules *rules, void *correction,
                               int16_t *rests) {
    const size_t n = (size_t)1 << rules->logn;
    split_target(item->vector, rests, item->point, PART(item->expanded, KEY_MULTIPLIERS),
                 rules->logn, correction);
    start_walks(w, item->vector, rests, correction, rules, item->generator);
    w->tree = PART(item->expanded, KEY_TREE);
    w->lambdas = PART(item->expanded, KEY_LAMBDAS);
}

static void walk_one_tree(tercel_sampling *item, const tercel_sampling_rules *rules,
                          void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    walk_state w;
    start_stored_walks(&w, item, rules, PART(scratch, STORED_CORRECTION),
                       PART(scratch, STORED_RESTS));
    walk_stored(&w, 0, rules->logn - 1, 0);
    turn_root(&w, PART(item->expanded, KEY_ROOT));
    w.lambdas += n / 2;
    walk_stored(&w, 0, rules->logn - 1, 0);
    item->length = sampled_length(&w.sampler);
}

#ifdef WALKS_IN_GROUPS
/* A group's scratch, after its state. */
enum { GROUP_SLOTS = 0, GROUP_RESTS = sizeof(group_slot), GROUP_END = GROUP_RESTS + 4 * VF_LANES };
_Static_assert(sizeof(group_state) <= GROUP_SCRATCH_BYTES(9, 0) &&
                   GROUP_END << 9 <= VF_LANES * SAMPLE_SCRATCH_BYTES(9) &&
                   (KEY_TREE - KEY_ROOT) % sizeof(fx_cell) == 0,
               "engine.h");

static void walk_trees_in_lanes(tercel_sampling *const items[], const tercel_sampling_rules *rules,
                                void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    group_state *g = scratch;
    scratch = (uint8_t *)scratch + GROUP_SCRATCH_BYTES(9, 0);
    for (size_t k = 0; k < VF_LANES; k++) {
        start_stored_walks(&g->walks[k], items[k], rules, PART(scratch, GROUP_SLOTS),
                           PART(scratch, GROUP_RESTS + 4 * k));
    }
    walk_group_twice(g, PART(scratch, GROUP_SLOTS),
                     -(ptrdiff_t)((KEY_TREE - KEY_ROOT) * n / sizeof(fx_cell)));
    for (size_t k = 0; k < VF_LANES; k++) {
        items[k]->length = lane_length(&g->lanes, k);
    }
}
#endif

static void sample_in_fixed_point(tercel_sampling *const items[], size_t count,
                                  const tercel_sampling_rules *rules, void *scratch) {
#ifdef WALKS_IN_GROUPS
    for (; count >= VF_LANES; items += VF_LANES, count -= VF_LANES) {
        walk_trees_in_lanes(items, rules, scratch);
    }
#endif
    for (size_t i = 0; i < count; i++) {
        walk_one_tree(items[i], rules, scratch);
    }
}

/* a is self-adjoint: coefficient j + n/2 is minus coefficient n/2 - j, and coefficient n/2 is 0. */
static uint32_t restore_diagonal(void *scratch, size_t n) {
    const residue *a = PART(scratch, SMALL_A);
    residue *pairs = PART(scratch, SMALL_PAIRS);
    for (size_t j = 0; j < n / 2; j++) {
        pairs[2 * j] = a[j];
        pairs[2 * j + 1] = j == 0 ? 0 : 0 - a[n / 2 - j];
    }
    return transform_diagonal(PART(scratch, SMALL_DIAGONAL), pairs, n);
}

static bool rebuild_in_fixed_point(tercel_sampling *item, const tercel_basis *basis,
                                   const tercel_sampling_rules *rules, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    fx_cell *diagonal = PART(scratch, SMALL_DIAGONAL), *spare = PART(scratch, SMALL_SPARE);
    residue *a = PART(scratch, SMALL_A), *pairs = PART(scratch, SMALL_FIRST_PAIRS);
    uint32_t invalid = gram_terms(scratch, basis, logn);
    pair_coefficients(PART(scratch, SMALL_B), PART(scratch, GRAM_B), n);
    pair_coefficients(pairs, PART(scratch, GRAM_A), n);
    for (size_t j = 0; j < n / 2; j++) {
        a[j] = pairs[2 * j];
    }
    split_target(item->vector, PART(scratch, SMALL_RESTS), item->point,
                 PART(scratch, GRAM_MULTIPLIERS), logn, PART(scratch, SMALL_TARGET_SCRATCH));
    invalid |= restore_diagonal(scratch, n);
    if (!declassify_is_zero(invalid)) { /* Public: the same for every valid key. */
        return false;
    }
    walk_state w;
    start_walks(&w, item->vector, PART(scratch, SMALL_RESTS), PART(scratch, SMALL_CORRECTION),
                rules, item->generator);
    walk_rebuilding(&w, w.t, logn - 1, diagonal, 1, spare);
    if (w.refused) {
        return false;
    }
    fx_slot *L = PART(scratch, SMALL_ROOT);
    restore_diagonal(scratch, n);
    fixed_fft(L, PART(scratch, SMALL_B), n);
    divide_by_diagonal(L, diagonal, n);
    turn_root(&w, L);
    walk_rebuilding(&w, w.t, logn - 1, diagonal, 1, spare);
    item->length = sampled_length(&w.sampler);
    return !w.refused;
}

static const tercel_engine fixed_engine = {
    .arithmetic = FIXED_ARITHMETIC_ID,
    .expanded_bytes = {FIXED_KEY_BYTES(9), FIXED_KEY_BYTES(10)},
    .scratch_bytes = {STORED_END << 9, STORED_END << 10},
    .rebuilding_scratch_bytes = {SMALL_END << 9, SMALL_END << 10},
    .length_tolerance = SAMPLERZ_LENGTH_TOLERANCE,
    .tables_are_whole = tercel_sampler_tables_are_whole,
    .expand_key = expand_fixed_key,
    .sample = sample_in_fixed_point,
    .sample_rebuilding = rebuild_in_fixed_point,
    .sample_smallest = walk_in_least_memory,
    .finish_smallest = exchange_rests_for_floors,
    .short_vector = tercel_short_vector,
#ifdef TERCEL_PROBES
    .probe_sampler = probe_fixed_sampler,
#endif
};

#endif
