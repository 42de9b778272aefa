/* An engine samples the lattice: it is the specification's ffLDL, ffSampling and SamplerZ, in some
 * arithmetic. What it keeps in an expanded key and in its scratch, which are aligned to 64 bytes,
 * is its own business.
 *
 * Everything is secret but the verdicts on a key, and what docs/internals/sampler.md lists. */
#ifndef TERCEL_ENGINE_ENGINE_H
#define TERCEL_ENGINE_ENGINE_H

#include "sampler/generator.h"
#include "ring/basis.h"

/* What a revision decides about the tree and the sampler, at one degree. */
typedef struct {
    unsigned logn;
    bool wide_draw;     /* BaseSampler reads 79 bits and a sign, not 72 bits and a sign byte */
    bool real_diagonal; /* in binary64, the Gram diagonal is kept real, without rounding noise */
    uint64_t inverse_sigma, sigma_min; /* binary64 patterns */
} tercel_sampling_rules;

/* 2^64 / sigma, exactly. */
static inline uint64_t inverse_sigma_of(const tercel_sampling_rules *rules) {
    const uint64_t mantissa = (rules->inverse_sigma & ((1ULL << 52) - 1)) | 1ULL << 52;
    TERCEL_ASSERT(rules->inverse_sigma >> 52 == 1023 - 8);
    return mantissa << 4;
}

/* One signature's share of a call. */
typedef struct {
    const int16_t *point;        /* c, in [0, q) */
    const int16_t *ring;         /* the key's ring array (ring/basis.h) */
    const void *expanded;        /* the key, as expand_key left it */
    tercel_generator *generator; /* the random bytes */

    /* The results. */
    int16_t *vector; /* 2n values, which the engine's short_vector takes: z0 and z1 mod q, or s2 */
    uint64_t length; /* 2^44 times the sum of ((sample - centre) / sigma)^2 */
    uint32_t faults; /* set if one of the engine's own checks fails */
} tercel_sampling;

/* Writes the n *rests* of a half of the target: -c F mod q for half 0, and c f for half 1, in
 * [0, q). Half 1 must be asked for first, before the engine's scratch or the vector is written. */
typedef struct {
    void (*write)(void *context, int16_t *rests, size_t half, void *scratch);
    void *context;
} tercel_rests_source;

#define RESTS_SCRATCH_BYTES(logn) ((size_t)4 << (logn))
#define FINISHING_SCRATCH_BYTES(logn) ((size_t)8 << (logn))

/* The most memory that an engine may ask for. For a group the scratch has the walks' states, and
 * then each one's part, staggered so that they fall in different cache sets. */
#define EXPANDED_KEY_BYTES(logn) (8 * ((size_t)(logn) + 3) << (logn))
#define EXPAND_SCRATCH_BYTES(logn) ((size_t)24 << (logn))
#define SAMPLE_SCRATCH_BYTES(logn) ((size_t)40 << (logn))
#define REBUILD_SCRATCH_BYTES(logn) ((size_t)60 << (logn))
#define FIXED_SCRATCH_BYTES(logn) ((size_t)34 << (logn)) /* for all that `fixed` does */
#define SMALLEST_SCRATCH_BYTES(logn) ((size_t)20 << (logn))
#define GROUP_SCRATCH_BYTES(logn, ways) (8192 + (ways) * (SAMPLE_SCRATCH_BYTES(logn) + 512))

/* Without a stored tree, the ring array may lie in the scratch, before this offset. */
#define IDLE_RING_END_BYTES(logn) ((size_t)16 << (logn))

/* An engine lays memory out by an enum of offsets, in units of n bytes. A part ends where the next
 * one starts, and a line that goes back to an earlier offset is a later use of that memory. */
#define PART(memory, offset) ((void *)((uint8_t *)(uintptr_t)(memory) + (offset) * n))

/* For the engines with SamplerZ: 2^-18, which is a tenth of a unit of the squared norm. */
#define SAMPLERZ_LENGTH_TOLERANCE (1U << 26)

/* The bytes of an arithmetic's name, with its terminator. */
#define ARITHMETIC_NAME_BYTES 16

typedef struct {
    /* Nonces and seeds derive from this name, so that no two signers that round differently meet on
     * one point. The reference's arithmetic has none. */
    const char *arithmetic;

    /* What it uses at n = 512 and at n = 1024. */
    uint32_t expanded_bytes[2], scratch_bytes[2], rebuilding_scratch_bytes[2];

    /* That sum is the signature's squared norm over sigma^2. How far from it the engine's may be: a
     * power of two, or 0 if it reports none. */
    uint32_t length_tolerance;

    /* Whether the tables that shape its samples are undamaged. It may be NULL. */
    bool (*tables_are_whole)(void);

    /* It reads CHACHA_KEY_BYTES of a SHAKE256 generator, and no more. */
    bool takes_only_a_seed;

    /* A tree that is used once is not worth storing. */
    bool prefers_rebuilding;

    /* Keygen's steps 2 to 7. False unless f G - g F = q and each leaf is in the sampler's range. */
    bool (*expand_key)(void *expanded, const tercel_basis *basis,
                       const tercel_sampling_rules *rules, void *scratch);

    /* Sign's steps 3 and 6, for 1 to MAX_WAYS signatures. Several take GROUP_SCRATCH_BYTES. After a
     * fault the samples are far enough out for the attempt to report it. */
    void (*sample)(tercel_sampling *const items[], size_t count, const tercel_sampling_rules *rules,
                   void *scratch);

    /* Both of those at once, with no stored tree. The basis may be in the item's vector. */
    bool (*sample_rebuilding)(tercel_sampling *item, const tercel_basis *basis,
                              const tercel_sampling_rules *rules, void *scratch);

    /* The same in SMALLEST_SCRATCH_BYTES, or NULL. The first call may overwrite the point and the
     * basis. The second is given them again, with FINISHING_SCRATCH_BYTES, and completes the
     * vector. */
    bool (*sample_smallest)(tercel_sampling *item, const tercel_basis *basis,
                            const tercel_rests_source *source, const tercel_sampling_rules *rules,
                            void *scratch);
    void (*finish_smallest)(tercel_sampling *item, const tercel_basis *basis, unsigned logn,
                            void *scratch);

    /* Sign's steps 7 and 9, as tercel_short_vector. */
    bool (*short_vector)(const tercel_backend *backend, tercel_vector_measures *measures,
                         int16_t *vector, const int16_t *point, const int16_t *ring, unsigned logn);

#ifdef TERCEL_PROBES
    /* For tests and benchmarks. SamplerZ on `pairs` pairs of binary64 centres, one lambda each. */
    void (*probe_sampler)(int32_t *out, const uint64_t *centres, const uint64_t *lambdas,
                          size_t pairs, const tercel_sampling_rules *rules,
                          tercel_generator *generator);
    /* z - 1 of the draws at `count` consecutive bytes, a multiple of 64; it reads 9 bytes more. */
    void (*probe_base_sampler)(uint8_t *out, const uint8_t *bytes, size_t count, bool wide_draw);
#endif
} tercel_engine;

static inline bool engine_is_whole(const tercel_engine *engine) {
    return engine->tables_are_whole == NULL || engine->tables_are_whole();
}

/* A back end's engines. One that is not built is NULL. */
typedef struct {
    const tercel_engine *rounding, *reference, *fixed;
    uint32_t fastest; /* its flag */
} tercel_engines;

extern const tercel_engines *const tercel_engines_list[BACKEND_COUNT];

#define ENGINE_FLAGS (TERCEL_FLAG_ROUNDING | TERCEL_FLAG_REFERENCE | TERCEL_FLAG_FIXED_POINT)

/* The engine that the flags name. NULL if it is not built, or unless they name exactly one. */
const tercel_engine *tercel_engine_named(const tercel_backend *backend, uint32_t flags);

/* The flag of the best engine here, among the candidates that a revision allows as its default. */
uint32_t tercel_default_engine(const tercel_backend *backend, uint32_t candidates);

/* The pinned answers of tests/unit are tied to these names. */
#define FIXED_ARITHMETIC_ID "Tercel 32.64 v1"
#define FUSED_ROUNDING_ID "Tercel round f1"
#define UNFUSED_ROUNDING_ID "Tercel round u1"

#endif
