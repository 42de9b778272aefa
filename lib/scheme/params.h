/* A scheme is a revision, which decides the hashing and the encodings, at one degree. */
#ifndef TERCEL_SCHEME_PARAMS_H
#define TERCEL_SCHEME_PARAMS_H

#include "math/shake.h"
#include "tercel/hazmat.h"

#define KEY_HASH_BYTES 64 /* FN-DSA's tr */

typedef struct tercel_message tercel_message;
typedef struct tercel_signer tercel_signer;
typedef struct tercel_sign_lane tercel_sign_lane;

/* What a revision decides. Functions with a count work on up to MAX_WAYS items of one scheme, and
 * run their permutations side by side. */
typedef struct {
    tercel_bit_order order;
    int16_t s1_limit, s2_limit;
    bool key_in_ntt_form;      /* the public key holds NTT(h) */
    bool binds_message_to_key; /* through the key hash; contexts and pre-hashes come with that */
    bool deterministic;        /* no randomness, and a version byte in place of the nonce */
    uint8_t compressed_tag;    /* a signature's header, less logn */
    uint8_t ct_tag;

    /* Starts hashing a message. A revision uses either the nonce or the key hash. */
    void (*start_message)(const tercel_backend *backend, tercel_message *message,
                          const uint8_t *nonce, const uint8_t *key_hash,
                          const tercel_options *options);
    void (*end_messages)(const tercel_backend *backend, tercel_message *const messages[],
                         size_t count);
    /* The padded sponge that hash-to-point reads, for an ended message. */
    void (*point_sponge)(const tercel_backend *backend, tercel_shake *sponge,
                         const tercel_message *message, const uint8_t *nonce);

#ifndef TERCEL_NO_SIGN
    size_t random_bytes;
    uint32_t flags; /* those that signing accepts */

    /* Starts each signer's secret sponge from its encoded key. Prepared keys keep the result. */
    void (*absorb_keys)(const tercel_backend *backend, tercel_signer *const signers[],
                        size_t count);
    /* Turns the randomness into the nonce, where that must precede the message. May be NULL. */
    void (*derive_nonces)(const tercel_backend *backend, tercel_signer *const signers[],
                          size_t count);
    /* Gives each lane the nonce, the hashed point and the generator of attempt 0, 1, ... */
    void (*begin_attempt)(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                          size_t count, unsigned attempt);
#endif
} tercel_revision;

typedef struct {
    tercel_scheme scheme;
    const char *name;
    const tercel_revision *revision;
    tercel_sampling_rules rules;
    uint16_t compressed_max, padded_len, ct_len; /* 0 for a form that the scheme lacks */
} tercel_params;

extern const tercel_params tercel_falcon_512, tercel_falcon_1024, tercel_fn_dsa_pre1_512,
    tercel_fn_dsa_pre1_1024, tercel_falcon_det_1024;

/* NULL for a scheme that is unknown or not built in. */
const tercel_params *tercel_params_of(tercel_scheme scheme);

#define SIGMA_MIN_512_BITS 0x3FF47201BF1F7A75U
#define SIGMA_MIN_1024_BITS 0x3FF4C5C19990C764U

static inline size_t degree_of(const tercel_params *params) {
    return (size_t)1 << params->rules.logn;
}

/* The inclusive bound on a signature's squared norm. */
static inline uint32_t norm_bound_of(const tercel_params *params) {
    return params->rules.logn == 9 ? 34034726 : 70265242;
}

/* The longest signature of a form, or 0 if the scheme lacks it. */
static inline size_t form_size(const tercel_params *params, tercel_form form) {
    return form == TERCEL_FORM_COMPRESSED ? params->compressed_max
           : form == TERCEL_FORM_PADDED   ? params->padded_len
           : form == TERCEL_FORM_CT       ? params->ct_len
                                          : 0;
}

#endif
