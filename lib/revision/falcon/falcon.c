/* Round-3 Falcon. The point is HashToPoint(nonce || message). */
#include "revision/falcon/falcon.h"

void tercel_falcon_start_message(const tercel_backend *backend, tercel_message *message,
                                 MAYBE_UNUSED unsigned logn, const uint8_t *nonce,
                                 const uint8_t *key_hash, const tercel_options *options) {
    (void)key_hash;
    begin_message(message, options);
    tercel_shake_absorb(backend, &message->sponge, nonce, TERCEL_NONCE_BYTES);
}

void tercel_falcon_end_messages(const tercel_backend *backend, tercel_message *const messages[],
                                size_t count) {
    for (size_t i = 0; i < count; i++) {
        tercel_shake_pad(backend, &messages[i]->sponge);
    }
}

void tercel_falcon_point_sponge(const tercel_backend *backend, tercel_shake *sponge,
                                const tercel_message *message, const uint8_t *nonce) {
    (void)backend;
    (void)nonce;
    if (sponge != &message->sponge) {
        *sponge = message->sponge;
    }
}

const tercel_revision tercel_falcon_revision = {
    FALCON_ENCODING,
    .nonce_len = TERCEL_NONCE_BYTES,
    .signed_message_tag = 0x20,
    .compressed_tag = 0x30,
    .ct_tag = 0x50,
    .start_message = tercel_falcon_start_message,
    .end_messages = tercel_falcon_end_messages,
    .point_sponge = tercel_falcon_point_sponge,
};
