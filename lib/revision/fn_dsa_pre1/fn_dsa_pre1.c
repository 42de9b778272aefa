#include "revision/fn_dsa_pre1/fn_dsa_pre1.h"

static void start_mu(const tercel_backend *backend, tercel_message *message,
                     MAYBE_UNUSED unsigned logn, const uint8_t *nonce, const uint8_t *key_hash,
                     const tercel_options *options) {
    (void)nonce;
    begin_message(message, options);
    if (options->input == TERCEL_INPUT_MU) {
        return;
    }
    const bool prehashed = options->input != TERCEL_INPUT_MESSAGE;
    const uint8_t mode[2] = {prehashed, (uint8_t)options->context_len};
    const uint8_t oid[11] = {6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)options->input};
    tercel_shake_absorb(backend, &message->sponge, key_hash, KEY_HASH_BYTES);
    tercel_shake_absorb(backend, &message->sponge, mode, sizeof mode);
    tercel_shake_absorb(backend, &message->sponge, options->context, options->context_len);
    if (prehashed) {
        tercel_shake_absorb(backend, &message->sponge, oid, sizeof oid);
    }
}

static void end_mu(const tercel_backend *backend, tercel_message *const messages[], size_t count) {
    tercel_shake *sponges[MAX_WAYS] = {NULL};
    size_t hashed = 0;
    /*@ eva: dynamic_split hashed; */
    for (size_t i = 0; i < count; i++) {
        if (messages[i]->input != TERCEL_INPUT_MU) {
            sponges[hashed++] = &messages[i]->sponge;
        }
    }
    tercel_shake_condense(backend, sponges, hashed, TERCEL_MU_BYTES);
}

static void point_sponge_of_mu(const tercel_backend *backend, tercel_shake *sponge,
                               const tercel_message *message, const uint8_t *nonce) {
    uint8_t mu[TERCEL_MU_BYTES];
    copy_mu(mu, message);
    tercel_shake_init(sponge);
    tercel_shake_absorb(backend, sponge, nonce, TERCEL_NONCE_BYTES);
    tercel_shake_absorb(backend, sponge, mu, sizeof mu);
    tercel_shake_pad(backend, sponge);
}

const tercel_revision tercel_fn_dsa_pre1_revision = {
    .order = LSB_FIRST,
    .s1_limit = 840,
    .s2_limit = 840,
    .norm_bounds = {34034726, 70265242},
    .key_domain = KEY_NTT,
    .nonce_len = TERCEL_NONCE_BYTES,
    .compressed_tag = 0x30,
    .start_message = start_mu,
    .end_messages = end_mu,
    .point_sponge = point_sponge_of_mu,
};
