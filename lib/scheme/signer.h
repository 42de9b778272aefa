/* Signing of a group: 1 to MAX_WAYS messages under one scheme, hashed side by side. */
#ifndef TERCEL_SCHEME_SIGNER_H
#define TERCEL_SCHEME_SIGNER_H

#include "base/checksum.h"
#include "math/generator.h"
#include "scheme/message.h"
#include "scheme/signature.h"

#define RANDOM_MAX_BYTES 48

/* A signature in progress, with a checked key. All that it will sample from is in here.
 *
 * A deterministic signature has two, which share nothing but the key and the message: damage to one
 * would give a second signature on the point, or use the seed for another. The second is the twin.
 */
struct tercel_signer {
    tercel_form form;
    uint32_t flags;
    bool seed_given; /* by the hazmat call: `secret` is already XOF(seed) */
    const tercel_params *params;
    tercel_private_key key;
    tercel_message message;
    tercel_shake secret;
    uint8_t nonce[RANDOM_MAX_BYTES]; /* at first, the randomness */
};

/* Room for eight SHAKE256 streams, or for a twin. */
#define SPARE_BYTES (8 * sizeof(tercel_shake))

/* A signer's memory while it finishes. */
struct tercel_sign_lane {
    tercel_generator generator;
    tercel_shake sponge; /* of the hashed point */
    tercel_signer *signer;
    tercel_checksum message_sum, twin_signature_sum;
    tercel_result result;
    tercel_signature signature; /* in `encoding` */
    uint8_t *encoding;          /* TERCEL_SIGNATURE_MAX_BYTES and SIGNATURE_SLACK */
    int16_t *point;             /* TERCEL_VERIFY_WORK_BYTES */
    int16_t *ring;              /* for an encoded key */
    void *spare;                /* SPARE_BYTES; Falcon needs none */
    uint8_t *ahead;             /* in a batch, for the SHAKE256 generator; otherwise NULL */
};

/* What the lanes use in turn. In a batch, z and the scratch have a part for each. */
typedef struct {
    int16_t *z; /* 2n values; it first holds an encoded key's polynomials */
    f64 *scratch;
    f64 *expanded; /* for an encoded key; NULL to rebuild the tree while sampling */
    bool plain_sampler;
} tercel_sign_space;

/* The bytes of each generator that a batch squeezes side by side: the mean need and a little. */
#define AHEAD_BYTES(n) ((size_t)((n) == 512 ? 148 : 290) * SHAKE_RATE)

/* Starts signers whose randomness has been drawn. */
void tercel_start_signers(const tercel_backend *backend, tercel_signer *const signers[],
                          const tercel_options *const options[], size_t count);

/* Starts one from an explicit nonce, already in place, and a seed. */
void tercel_start_seeded_signer(const tercel_backend *backend, tercel_signer *signer,
                                const tercel_options *options, const uint8_t *seed,
                                size_t seed_len);

/* `twin` is for a deterministic signer only. */
void tercel_update_signer(const tercel_backend *backend, tercel_signer *signer, tercel_signer *twin,
                          const uint8_t *data, size_t len);

/* Starts each lane's signer, and its twin if it needs one, and gives them the whole message. */
void tercel_hash_whole_messages(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                                const tercel_options *const options[], const uint8_t *const data[],
                                const size_t lens[], size_t count);

static inline tercel_signer *twin_of(const tercel_sign_lane *lane) { return lane->spare; }

/* Leaves in each lane a result and, with TERCEL_OK, a verified signature. */
void tercel_finish_signers(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                           size_t count, const tercel_sign_space *space);

/* For begin_attempt: hashes each lane's point from its message and its current nonce. */
void tercel_hash_lane_points(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                             size_t count);

#endif
