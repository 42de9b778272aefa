/* A revision is a version of the scheme: one folder here, named in include/tercel/schemes.def. It
 * defines three objects, each in a file of its own so that they link apart:
 *
 *   tercel_NAME_revision   what verification needs (below)
 *   tercel_NAME_signing    revision/signing.h
 *   tercel_NAME_keygen     revision/keygen.h
 *
 * An array of two is for n = 512 and n = 1024. Functions with a count work on up to MAX_WAYS items
 * of one scheme, and run their permutations side by side. */
#ifndef TERCEL_REVISION_REVISION_H
#define TERCEL_REVISION_REVISION_H

#include "ring/equation.h"
#include "tercel/hazmat.h"

#define KEY_HASH_BYTES 64 /* FN-DSA's tr */

/* A message on its way through SHAKE256. */
typedef struct {
    tercel_shake sponge;
    tercel_input input;
    uint32_t len; /* saturates above every digest's length */
} tercel_message;

static inline void begin_message(tercel_message *message, const tercel_options *options) {
    tercel_shake_init(&message->sponge);
    message->input = options->input;
    message->len = 0;
}

typedef struct {
    tercel_bit_order order;
    int16_t s1_limit, s2_limit;   /* on each coefficient; the second is at most 2047 */
    uint32_t norm_bounds[2];      /* on the squared norm, inclusive, and below 2^30 */
    tercel_key_domain key_domain; /* of the h that a public key holds */
    uint8_t nonce_len;            /* of what a signature carries: a nonce, or a version byte */
    uint8_t signed_message_tag;   /* in NIST's signed messages, less logn; 0 if it has none */
    uint8_t compressed_tag;       /* a signature's header, less logn */
    uint8_t ct_tag;

    /* Starts hashing a message: with the key hash if the scheme has one, and otherwise the nonce.
     */
    void (*start_message)(const tercel_backend *backend, tercel_message *message, unsigned logn,
                          const uint8_t *nonce, const uint8_t *key_hash,
                          const tercel_options *options);
    void (*end_messages)(const tercel_backend *backend, tercel_message *const messages[],
                         size_t count);
    /* The padded sponge that HashToPoint reads, for an ended message. It may be the message's. */
    void (*point_sponge)(const tercel_backend *backend, tercel_shake *sponge,
                         const tercel_message *message, const uint8_t *nonce);
} tercel_revision;

#define DECLARE_REVISION(constant, number, name, revision, ...) \
    extern const tercel_revision tercel_##revision##_revision;
TERCEL_SCHEMES(DECLARE_REVISION)

/* A scheme: its line of schemes.def, and what follows from that. */
typedef struct {
    const char *name;
    const tercel_revision *revision;
    uint8_t scheme, logn;
    uint8_t key_hash_len; /* what ends a private key; 0 if it has no such hash */
    uint16_t spare_len;
    uint16_t compressed_max, padded_len, ct_len; /* 0 for a form that the scheme lacks */
    uint16_t public_key_len, verify_work_len;
} tercel_params;

/* A signature whose header and length fit its form. */
typedef struct {
    const uint8_t *bytes;
    size_t len;
    tercel_form form; /* never TERCEL_FORM_ANY */
} tercel_signature;

static inline size_t degree_of(const tercel_params *params) { return (size_t)1 << params->logn; }

/* The bytes of encoded f, and of encoded g. */
static inline size_t encoded_f_len(const tercel_params *params) {
    return params->logn == 9 ? 384 : 640;
}

#endif
