/* What a revision decides about signing: where the nonce and the random bytes come from. */
#ifndef TERCEL_REVISION_SIGNING_H
#define TERCEL_REVISION_SIGNING_H

#include "base/checksum.h"
#include "engine/engine.h"
#include "revision/revision.h"

#define RANDOM_MAX_BYTES 48

/* A signature in progress, with a checked key. All that it will sample from is in here. */
typedef struct {
    tercel_form form;
    uint32_t flags;
    bool seed_given;    /* by the hazmat call: `secret` is already XOF(seed) */
    bool system_random; /* the randomness is the operating system's */
    const tercel_params *params;
    tercel_private_key key;
    tercel_message message;
    tercel_shake secret;
    uint8_t randomness[RANDOM_MAX_BYTES];
    uint8_t nonce[TERCEL_NONCE_BYTES];
} MAY_ALIAS tercel_signer;

_Static_assert(sizeof(tercel_signer) % 8 == 0 && sizeof(tercel_message) % 8 == 0,
               "their checksums read whole words");

/* One signer's memory while it finishes. scheme/sign_memory.c says which parts overlap. */
typedef struct {
    tercel_generator generator;
    tercel_signer *signer;
    const tercel_engine *engine;
    tercel_sampling sampling;
    tercel_checksum message_sum;
    tercel_result result;
    bool smallest;              /* its walk overwrites the point too */
    tercel_signature signature; /* in `encoding` */

    int16_t *point;         /* n values */
    tercel_shake *sponge;   /* of the hashed point */
    int16_t *point_scratch; /* TERCEL_VERIFY_WORK_BYTES, in which a point is hashed or verified */
    uint8_t *encoding;      /* TERCEL_SIGNATURE_MAX_BYTES and SIGNATURE_SLACK */
    void *scratch;          /* the engine's; a group shares it */
    tercel_shake *streams;  /* the revision's stream_bytes */
    uint8_t *ahead;         /* its ahead_bytes in a group; alone, CHACHA_AHEAD_BYTES or NULL */

    /* For an encoded key. */
    int8_t *basis, *second_basis; /* the second is NULL unless the walk overwrites the ring array */
    int16_t *loaded_ring;
    void *expansion; /* NULL to rebuild the tree; jobs may share it */
} tercel_sign_job;

#define MOST_STREAMS 8

/* The bytes of a SHAKE256 generator that a group squeezes side by side: the mean need and a little.
 */
#define MOST_AHEAD_BYTES(n) ((size_t)((n) == 512 ? 148 : 290) * SHAKE_RATE)

typedef struct {
    tercel_sampling_rules rules[2];
    size_t random_bytes;                 /* at most RANDOM_MAX_BYTES */
    size_t stream_bytes, ahead_bytes[2]; /* what each job needs for its generator */
    uint32_t flags;                      /* the engines and generators that it offers */
    uint32_t default_engines;            /* the flags of those that may be its default */
    bool signs_twice;                    /* see scheme/sign_twice.c */

    /* Starts a signer from an explicit nonce and seed. NULL if the revision offers no such call. */
    void (*start_seeded)(const tercel_backend *backend, tercel_signer *signer,
                         const tercel_options *options, const uint8_t *nonce, const uint8_t *seed,
                         size_t seed_len);

    /* Starts each signer's secret sponge from its encoded key. Prepared keys keep the result. */
    void (*absorb_keys)(const tercel_backend *backend, tercel_signer *const signers[],
                        size_t count);

    /* A revision has one of these two. It sets the nonce before the message, or, with a key hash,
     * for attempt 0, 1, ... */
    void (*derive_nonces)(const tercel_backend *backend, tercel_signer *const signers[],
                          size_t count);
    void (*draw_nonces)(const tercel_backend *backend, tercel_sign_job *const jobs[], size_t count,
                        unsigned attempt);

    /* Once the attempt's point is hashed. The bytes must be a function of it, and of the secret. */
    void (*start_generators)(const tercel_backend *backend, tercel_sign_job *const jobs[],
                             size_t count, unsigned attempt);
} tercel_signing;

#define DECLARE_SIGNING(constant, number, name, revision, ...) \
    extern const tercel_signing tercel_##revision##_signing;
TERCEL_SCHEMES(DECLARE_SIGNING)

#define SIGMA_MIN_512_BITS 0x3FF47201BF1F7A75U
#define SIGMA_MIN_1024_BITS 0x3FF4C5C19990C764U

#endif
