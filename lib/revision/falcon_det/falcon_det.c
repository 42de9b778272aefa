/* Algorand's deterministic Falcon: Falcon with a fixed nonce. */
#include "revision/falcon/falcon.h"

/* The nonce is version || logn || "FALCON_DET" || zeros, and a signature carries the version. */
static void start_with_fixed_nonce(const tercel_backend *backend, tercel_message *message,
                                   unsigned logn, const uint8_t *version, const uint8_t *key_hash,
                                   const tercel_options *options) {
    const uint8_t nonce[TERCEL_NONCE_BYTES] = {*version, (uint8_t)logn, 'F', 'A', 'L', 'C',
                                               'O',      'N',           '_', 'D', 'E', 'T'};
    tercel_falcon_start_message(backend, message, logn, nonce, key_hash, options);
}

const tercel_revision tercel_falcon_det_revision = {
    FALCON_ENCODING,
    .nonce_len = 1,
    .compressed_tag = 0xB0,
    .ct_tag = 0xD0,
    .start_message = start_with_fixed_nonce,
    .end_messages = tercel_falcon_end_messages,
    .point_sponge = tercel_falcon_point_sponge,
};
