/* An engine samples the lattice: given a basis, a point c and a source of bytes, it returns z0 and
 * z1. That is the specification's ffLDL, ffSampling and SamplerZ, in some arithmetic. What it keeps
 * in an expanded key and in its scratch, which are aligned to 64 bytes, is its own business.
 *
 * Everything is secret but the verdicts on a key, and what docs/sampler.md lists. */
#ifndef TERCEL_ENGINE_ENGINE_H
#define TERCEL_ENGINE_ENGINE_H

#include "engine/generator.h"

/* What a revision decides about the tree and the sampler, at one degree. */
typedef struct {
    unsigned logn;
    bool wide_draw; /* BaseSampler reads 79 bits and a sign, not 72 bits and a sign byte */

    bool
        real_diagonal; /* in binary64, the Gram diagonal is kept real, without its rounding noise */
    uint64_t inverse_sigma, sigma_min; /* binary64 patterns */
} tercel_sampling_rules;

/* The memory that an engine gets. For several signatures the scratch has the walks' states, and
 * then each one's part, staggered so that they fall in different cache sets. */
#define EXPANDED_KEY_BYTES(logn) (8 * ((size_t)(logn) + 3) << (logn))
#define EXPAND_SCRATCH_BYTES(logn) ((size_t)24 << (logn))
#define SAMPLE_SCRATCH_BYTES(logn) ((size_t)40 << (logn))
#define REBUILD_SCRATCH_BYTES(logn) ((size_t)60 << (logn))
#define FIXED_SCRATCH_BYTES(logn) ((size_t)34 << (logn)) /* for all that `fixed` does */
#define GROUP_SCRATCH_BYTES(logn, ways) (13824 + (ways) * (SAMPLE_SCRATCH_BYTES(logn) + 512))

typedef struct {
    /* False unless f G - g F = q and every leaf is in the sampler's range. */
    bool (*expand_key)(void *expanded, const tercel_basis *basis,
                       const tercel_sampling_rules *rules, void *scratch);

    /* Samples the lattice point near c, which is in [0, q), and writes z0 and then z1, mod q, as 2n
     * values. After a fault they are far enough out for the attempt to report it. */
    void (*sample_lattice)(int16_t *z, const int16_t *c, const void *expanded,
                           const tercel_sampling_rules *rules, tercel_generator *generator,
                           void *scratch);

    /* The same for 2 to walk_ways signatures at once, with GROUP_SCRATCH_BYTES, and 2n values of z
     * for each of walk_ways. An engine that gains nothing from it leaves walk_ways 0. */
    unsigned walk_ways;
    void (*sample_lattices)(int16_t *z, const int16_t *const c[], const void *const expanded[],
                            const tercel_sampling_rules *rules,
                            tercel_generator *const generators[], void *scratch, size_t ways);

    /* Expands and samples at once, with no stored tree. z may share its memory with the basis. */
    bool (*sample_lattice_rebuilding)(int16_t *z, const int16_t *c, const tercel_basis *basis,
                                      const tercel_sampling_rules *rules,
                                      tercel_generator *generator, void *scratch);

    /* An accelerator does that, faster than a tree could be stored. The engine then stays within
     * SAMPLE_SCRATCH_BYTES, and leaves the first 16n of them as they are. */
    bool rebuilds_elsewhere;

#ifdef TERCEL_PROBES
    /* For tests and benchmarks. SamplerZ on `pairs` pairs of binary64 centres, one lambda each. */
    void (*probe_sampler)(int32_t *out, const uint64_t *centres, const uint64_t *lambdas,
                          size_t pairs, const tercel_sampling_rules *rules,
                          tercel_generator *generator);
    /* The signed z of `count` trials, a multiple of 16, at an 11-byte stride; reads 5 bytes more.
     */
    void (*probe_base_sampler)(int32_t *out, const uint8_t *trials, size_t count, bool wide_draw);
#endif
} tercel_engine;

extern const tercel_engine *const tercel_engines[BACKEND_COUNT];
extern const tercel_engine *const tercel_fixed_engines[BACKEND_COUNT];

static inline const tercel_engine *engine_of(const tercel_backend *backend) {
    return tercel_engines[backend->index];
}

/* Names the arithmetic of engine/fixed/. Nonces and seeds derive from it, so that no two signers
 * that round differently meet on one point. The pinned answers of tests/unit/fixed.c are tied to
 * it. */
#define FIXED_ARITHMETIC_ID "Tercel 32.64 v1"

#if defined(TERCEL_NO_BINARY64)
#define IS_BUILT(fixed_point) (fixed_point)
#elif defined(TERCEL_NO_FIXED_POINT)
#define IS_BUILT(fixed_point) (!(fixed_point))
#else
#define IS_BUILT(fixed_point) ((void)(fixed_point), true)
#endif

/* One of the engines that are built. */
static inline const tercel_engine *choose_engine(const tercel_backend *backend,
                                                 MAYBE_UNUSED bool fixed_point) {
#if defined(TERCEL_NO_FIXED_POINT)
    return engine_of(backend);
#elif defined(TERCEL_NO_BINARY64)
    return tercel_fixed_engines[backend->index];
#else
    return fixed_point ? tercel_fixed_engines[backend->index] : engine_of(backend);
#endif
}

#endif
