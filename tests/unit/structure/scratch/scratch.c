/* A revision for a test. Unlike Falcon it hashes a label in, fills bytes from the bottom, and has
 * tighter limits and other headers. Unlike FN-DSA it has all three forms, and no key hash. */
#include "revision/falcon/falcon.h"

static void start_labelled(const tercel_backend *backend, tercel_message *message,
                           MAYBE_UNUSED unsigned logn, const uint8_t *nonce,
                           const uint8_t *key_hash, const tercel_options *options) {
    (void)key_hash;
    begin_message(message, options);
    tercel_shake_absorb(backend, &message->sponge, (const uint8_t *)"scratch", 7);
    tercel_shake_absorb(backend, &message->sponge, nonce, TERCEL_NONCE_BYTES);
}

const tercel_revision tercel_scratch_revision = {
    .order = LSB_FIRST,
    .s1_limit = 700,
    .s2_limit = 580,
    .norm_bounds = {31000000, 64000000},
    .nonce_len = TERCEL_NONCE_BYTES,
    .compressed_tag = 0x60,
    .ct_tag = 0x70,
    .start_message = start_labelled,
    .end_messages = tercel_falcon_end_messages,
    .point_sponge = tercel_falcon_point_sponge,
};

static void absorb_scratch_keys(const tercel_backend *backend, tercel_signer *const signers[],
                                size_t count) {
    tercel_falcon_absorb_prefixed_keys(backend, signers, count, (const uint8_t *)"scratch", 7);
}

/* The randomness is the nonce. */
static void copy_nonces(const tercel_backend *backend, tercel_signer *const signers[],
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy(signers[i]->nonce, signers[i]->randomness, TERCEL_NONCE_BYTES);
        tercel_shake_absorb(backend, &signers[i]->secret, signers[i]->nonce, TERCEL_NONCE_BYTES);
    }
}

const tercel_signing tercel_scratch_signing = {
    .rules = FALCON_SAMPLING_RULES,
    .random_bytes = TERCEL_NONCE_BYTES,
    .default_engines = ENGINE_FLAGS,
    .flags = ENGINE_FLAGS,
    .ahead_bytes = {CHACHA_AHEAD_BYTES, CHACHA_AHEAD_BYTES},
    .absorb_keys = absorb_scratch_keys,
    .derive_nonces = copy_nonces,
    .start_generators = tercel_falcon_key_generators,
};

const tercel_keygen_rules tercel_scratch_keygen = FALCON_KEYGEN_RULES;
