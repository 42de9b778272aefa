/* What a revision decides about signing: where the nonce and the random bytes come from. */
#ifndef TERCEL_REVISION_SIGNING_H
#define TERCEL_REVISION_SIGNING_H

#include "base/checksum.h"
#include "engine/engine.h"
#include "revision/revision.h"

#define RANDOM_MAX_BYTES 48

/* A signature in progress, with a checked key. All that it will sample from is in here.
 *
 * A deterministic signature has two, which share nothing but the key and the message: damage to one
 * would give a second signature on the point, or use the seed for another. The second is the twin.
 */
typedef struct {
    tercel_form form;
    uint32_t flags;
    bool seed_given; /* by the hazmat call: `secret` is already XOF(seed) */
    const tercel_params *params;
    tercel_private_key key;
    tercel_message message;
    tercel_shake secret;
    uint8_t nonce[RANDOM_MAX_BYTES]; /* at first, the randomness */
} MAY_ALIAS tercel_signer;

_Static_assert(sizeof(tercel_signer) % 8 == 0 && sizeof(tercel_message) % 8 == 0,
               "their checksums read whole words");

/* Room for eight SHAKE256 streams, or for a twin. */
#define SPARE_BYTES (8 * sizeof(tercel_shake))

/* One item's memory while its signer finishes. */
typedef struct {
    tercel_generator generator;
    tercel_shake sponge; /* of the hashed point */
    tercel_signer *signer;
    tercel_checksum message_sum, twin_signature_sum;
    tercel_result result;
    tercel_signature signature; /* in `encoding` */
    uint8_t *encoding;          /* TERCEL_SIGNATURE_MAX_BYTES and SIGNATURE_SLACK */
    int16_t *point;             /* TERCEL_VERIFY_WORK_BYTES */
    int16_t *ring;              /* for an encoded key */
    void *expanded;             /* for one too, or NULL to rebuild its tree; jobs may share it */
    void *spare;                /* SPARE_BYTES, if the scheme has them */
    uint8_t *ahead;             /* for the generator, or NULL: AHEAD_BYTES or CHACHA_AHEAD_BYTES */
} tercel_sign_job;

/* The bytes of each generator that a batch squeezes side by side: the mean need and a little. */
#define AHEAD_BYTES(n) ((size_t)((n) == 512 ? 148 : 290) * SHAKE_RATE)

typedef struct {
    tercel_sampling_rules rules[2];
    size_t random_bytes;    /* drawn into the nonce: at most RANDOM_MAX_BYTES */
    uint32_t flags;         /* those of its own that signing accepts */
    bool takes_given_nonce; /* in the hazmat call */
    bool squeezes_ahead;    /* in a batch, each job gets AHEAD_BYTES */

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

#define DECLARE(constant, number, name, revision, ...) \
    extern const tercel_signing tercel_##revision##_signing;
TERCEL_SCHEMES(DECLARE)
#undef DECLARE

#define SIGMA_MIN_512_BITS 0x3FF47201BF1F7A75U
#define SIGMA_MIN_1024_BITS 0x3FF4C5C19990C764U

#endif
