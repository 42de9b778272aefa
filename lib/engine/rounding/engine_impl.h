/* The rounding engine's calls (engine/engine.h), and where each keeps what. A signature is: the
 * target's fractions; noise and a walk for z1; the turn at the root; noise and a walk for z0; s2.
 */
#ifndef TERCEL_ENGINE_ROUNDING_ENGINE_IMPL_H
#define TERCEL_ENGINE_ROUNDING_ENGINE_IMPL_H

#include "base/table_digests.h"
#include "engine/rounding/ends_impl.h"

#ifdef TERCEL_PROBES
#include "engine/rounding/probes_impl.h"
#endif

/* Each layout gives the offsets of its parts, in units of n bytes, as engine/engine.h describes. */

/* An expanded key. */
enum {
    EXPANDED_WIDTHS = 0, /* lambda and sigma of the mirrored walk, and then of the other */
    EXPANDED_BLOCKS = 16,
    EXPANDED_L = EXPANDED_BLOCKS + BLOCK_PLANES,
    EXPANDED_MINUS_F = EXPANDED_L + 8,
    EXPANDED_FACTOR = EXPANDED_MINUS_F + 8,
    EXPANDED_RHO = EXPANDED_FACTOR + 8 /* 2 (logn - 3) */
};
#define ROUNDING_KEY_BYTES(logn) ((EXPANDED_RHO + 2 * ((logn) - 3)) << (logn))

/* The scratch while a key is expanded, and that of a signature with an expanded key. The noise's
 * part is scratch for the targets before the walks. After them it holds s2's slots, and u1's part
 * the reordered r0. */
enum { UNPACKING_L = 0, UNPACKING_A = 8, UNPACKING_DIAGONAL = 16, UNPACKING_END = 20 };
enum { WALKING_U1 = 0, WALKING_R0 = 8, WALKING_TARGETS = 16, WALKING_NOISE = 20, WALKING_END = 30 };

#define STAGGER_BYTES \
    320 /* between signatures, so that their parts fall in different cache sets \
         */

/* The scratch without an expanded key. The tree is built for each walk, from root terms that lie
 * where it will, and the other walk's widths are dropped. */
enum {
    FRUGAL_T = 0,
    FRUGAL_RHO = 8,
    FRUGAL_BLOCKS = 22,
    FRUGAL_WIDTHS = FRUGAL_BLOCKS + BLOCK_PLANES,
    FRUGAL_NOISE = FRUGAL_WIDTHS + 8,
    FRUGAL_TARGETS = FRUGAL_NOISE + 10, /* the first walk's become its share of s2 */
    FRUGAL_END = FRUGAL_TARGETS + 4,
    FRUGAL_ROOT = FRUGAL_RHO,        /* the four root terms */
    FRUGAL_SPARE = FRUGAL_ROOT + 32, /* n floats beside them */
    FRUGAL_DROPPED = FRUGAL_NOISE,
    FRUGAL_DIAGONAL = FRUGAL_NOISE + 4
};
_Static_assert(ROUNDING_KEY_BYTES(10) <= EXPANDED_KEY_BYTES(10) &&
                   ROUNDING_KEY_BYTES(9) <= EXPANDED_KEY_BYTES(9) &&
                   UNPACKING_END << 9 <= EXPAND_SCRATCH_BYTES(9) &&
                   WALKING_END << 9 <= SAMPLE_SCRATCH_BYTES(9) &&
                   FRUGAL_END << 9 <= REBUILD_SCRATCH_BYTES(9) &&
                   FRUGAL_SPARE + 8 <= FRUGAL_DIAGONAL &&
                   FRUGAL_NOISE << 9 >= IDLE_RING_END_BYTES(9),
               "engine.h");

static bool expand_for_rounding(void *expanded, const tercel_basis *basis,
                                const tercel_sampling_rules *rules, void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    const root_terms root = {PART(expanded, EXPANDED_MINUS_F), PART(expanded, EXPANDED_FACTOR),
                             PART(scratch, UNPACKING_L), PART(scratch, UNPACKING_A)};
    f64 *widths = PART(expanded, EXPANDED_WIDTHS), *diagonal = PART(scratch, UNPACKING_DIAGONAL);
    const rounding_tree tree = {PART(expanded, EXPANDED_RHO),
                                PART(expanded, EXPANDED_BLOCKS),
                                {widths, widths + n},
                                {widths + n / 2, widths + 3 * n / 2}};
    if (!make_root_terms(&root, basis, rules->logn)) {
        return false;
    }
    slots_to_natural(PART(expanded, EXPANDED_L), root.L, n);
    reals_to_natural(diagonal, root.a, n);
    return store_rounding_tree(&tree, diagonal, rules);
}

/* Adding 2^12 leaves a sum below that in the lowest bits, to 40 places. */
FORCE_INLINE void report(tercel_sampling *item, const rounding_walk *walk, size_t slot,
                         const noise_source *source, size_t n) {
    const vf sum = vf_add(vf_splat(vz_part(walk->length, 2 * slot)),
                          vf_splat(vz_part(walk->length, 2 * slot + 1)));
    item->length = (vf_first(vf_add(sum, vf_splat(power_of_two(12)))) - power_of_two(12)) << 4;
    item->faults = noise_faults(source, n);
}

/* Walk 0 or 1 of each signature. Neighbours under one key draw their noise together. */
static void walk_with_expanded_keys(rounding_walk walks[], noise_source *const sources[],
                                    tercel_sampling *const items[], size_t count, size_t walk,
                                    unsigned logn) {
    const size_t n = (size_t)1 << logn;
    for (size_t k = 0, first = 0; k < count; k++) {
        const f64 *lambda = PART(items[k]->expanded, EXPANDED_WIDTHS + walk * sizeof(f64));
        walks[k].lambda = lambda;
        if (k + 1 == count || items[k + 1]->expanded != items[k]->expanded) {
            draw_noise(sources + first, k + 1 - first, (leaf_widths){lambda, lambda + n / 2}, logn);
            first = k + 1;
        }
    }
    walk_tree(walks, count, walk, n);
    for (size_t k = 0; k < count; k++) {
        check_noise(sources[k], n / 2);
    }
}

static void sample_by_rounding(tercel_sampling *const items[], size_t count,
                               const tercel_sampling_rules *rules, void *memory) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn, stride = WALKING_END * n + STAGGER_BYTES;
    rounding_walk walks[MAX_WAYS];
    noise_source storage[MAX_WAYS], *sources[MAX_WAYS] = {NULL};
    for (size_t k = 0; k < count; k++) {
        uint8_t *scratch = (uint8_t *)memory + k * stride;
        make_fractions(PART(scratch, WALKING_TARGETS), items[k], logn,
                       PART(scratch, WALKING_NOISE));
        start_noise(sources[k] = &storage[k], items[k], PART(scratch, WALKING_NOISE));
        walks[k] = (rounding_walk){.length = vz_splat(0),
                                   .t = memset(PART(scratch, WALKING_U1), 0, n * sizeof(f64)),
                                   .noise = storage[k].planes,
                                   .targets = PART(scratch, WALKING_TARGETS),
                                   .rho = PART(items[k]->expanded, EXPANDED_RHO),
                                   .blocks = PART(items[k]->expanded, EXPANDED_BLOCKS)};
    }
    walk_with_expanded_keys(walks, sources, items, count, 0, logn);
    for (size_t k = 0; k < count; k++) {
        f64 *r0 = PART((uint8_t *)memory + k * stride, WALKING_R0);
        turn_at_the_root(r0, walks[k].t, PART(items[k]->expanded, EXPANDED_L), n);
        walks[k].t = r0;
        walks[k].targets += n;
    }
    walk_with_expanded_keys(walks, sources, items, count, 1, logn);
    for (size_t k = 0; k < count; k++) {
        f64 *s2 = storage[k].planes, *u1 = PART((uint8_t *)memory + k * stride, WALKING_U1);
        report(items[k], &walks[k], k % VZ_SLOTS, &storage[k], n);
        slots_from_natural(s2, u1, n); /* over all the noise, so no later walk can use it again */
        multiply_slots(s2, s2, PART(items[k]->expanded, EXPANDED_FACTOR), n, false);
        f64 *r0 = u1;
        slots_from_natural(r0, walks[k].t, n);
        multiply_slots(s2, r0, PART(items[k]->expanded, EXPANDED_MINUS_F), n, true);
        round_coefficients(items[k]->vector, s2, logn, 0);
    }
}

/* A walk's share of s2, in quarters. Each is within 1/8, so their sum rounds to the integer. */
static void share_of_s2(int16_t *out, const f64 *remainder, const f64 *factor, unsigned logn,
                        f64 *spare) {
    const size_t n = (size_t)1 << logn;
    slots_from_natural(spare, remainder, n);
    multiply_slots(spare, spare, factor, n, false);
    round_coefficients(out, spare, logn, 2);
}

static bool round_without_a_key(tercel_sampling *item, const tercel_basis *basis,
                                const tercel_sampling_rules *rules, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    f64 *terms = PART(scratch, FRUGAL_ROOT), *spare = PART(scratch, FRUGAL_SPARE),
        *lambda = PART(scratch, FRUGAL_WIDTHS);
    f64 *dropped = PART(scratch, FRUGAL_DROPPED), *diagonal = PART(scratch, FRUGAL_DIAGONAL);
    int16_t *targets = PART(scratch, FRUGAL_TARGETS), *first_share = targets,
            *second_share = targets + n;
    const root_terms root = {terms, terms + n, terms + 2 * n, terms + 3 * n};
    noise_source storage, *source = &storage;
    make_fractions(targets, item, logn, PART(scratch, FRUGAL_NOISE));
    start_noise(source, item, PART(scratch, FRUGAL_NOISE));
    rounding_walk w = {vz_splat(0),
                       memset(PART(scratch, FRUGAL_T), 0, n * sizeof(f64)),
                       source->planes,
                       targets,
                       PART(scratch, FRUGAL_RHO),
                       PART(scratch, FRUGAL_BLOCKS),
                       lambda};
    for (size_t walk = 0; walk < 2; walk++, w.targets += n) {
        rounding_tree tree = {PART(scratch, FRUGAL_RHO),
                              PART(scratch, FRUGAL_BLOCKS),
                              {dropped, dropped},
                              {dropped, dropped}};
        tree.lambda[walk] = lambda;
        tree.sigma[walk] = lambda + n / 2;
        if (!make_root_terms(&root, basis, logn)) {
            return false;
        }
        if (walk == 1) {
            share_of_s2(first_share, w.t, root.factor, logn, spare);
            slots_to_natural(spare, root.L, n);
            turn_at_the_root(w.t, w.t, spare, n);
        }
        reals_to_natural(diagonal, root.a, n);
        if (!store_rounding_tree(&tree, diagonal, rules)) {
            return false;
        }
        draw_noise(&source, 1, (leaf_widths){lambda, lambda + n / 2}, logn);
        walk_tree(&w, 1, walk, n);
        check_noise(source, n / 2);
    }
    report(item, &w, 0, source, n);
    fft_of_small(root.minus_f, basis->f, logn, true);
    share_of_s2(second_share, w.t, root.minus_f, logn, spare);
    for (size_t i = 0; i < n; i++) {
        item->vector[i] = (int16_t)((first_share[i] + second_share[i] + 2) >> 2);
    }
    return true;
}

static bool noise_coefficients_are_whole(void) {
    return table_has_sum(&tercel_noise_coefficients, sizeof tercel_noise_coefficients,
                         SUM_OF_tercel_noise_coefficients);
}

static const tercel_engine rounding_engine = {
#ifdef OWN_vf_fma
    .arithmetic = FUSED_ROUNDING_ID,
#else
    .arithmetic = UNFUSED_ROUNDING_ID,
#endif
    .expanded_bytes = {ROUNDING_KEY_BYTES(9), ROUNDING_KEY_BYTES(10)},
    .scratch_bytes = {WALKING_END << 9, WALKING_END << 10},
    .rebuilding_scratch_bytes = {FRUGAL_END << 9, FRUGAL_END << 10},
    .length_tolerance = 1 << 19, /* 2^-25, which is 2^-10 of a unit of the squared norm */
    .tables_are_whole = noise_coefficients_are_whole,
    .takes_only_a_seed = true,
    .expand_key = expand_for_rounding,
    .sample = sample_by_rounding,
    .sample_rebuilding = round_without_a_key,
    .short_vector = tercel_complete_short_vector,
#ifdef TERCEL_PROBES
    .probe_sampler = probe_rounding,
#endif
};

#endif
