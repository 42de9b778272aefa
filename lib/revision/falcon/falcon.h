/* The parts of Falcon that its deterministic variant shares. */
#ifndef TERCEL_REVISION_FALCON_FALCON_H
#define TERCEL_REVISION_FALCON_FALCON_H

#include "base/table_digests.h"
#include "revision/keygen.h"
#include "revision/signing.h"

void tercel_falcon_start_message(const tercel_backend *backend, tercel_message *message,
                                 unsigned logn, const uint8_t *nonce, const uint8_t *key_hash,
                                 const tercel_options *options);
void tercel_falcon_end_messages(const tercel_backend *backend, tercel_message *const messages[],
                                size_t count);
void tercel_falcon_point_sponge(const tercel_backend *backend, tercel_shake *sponge,
                                const tercel_message *message, const uint8_t *nonce);

/* Starts each secret sponge with the prefix and the encoded key. */
void tercel_falcon_absorb_prefixed_keys(const tercel_backend *backend,
                                        tercel_signer *const signers[], size_t count,
                                        const uint8_t *prefix, size_t prefix_len);

/* Keys ChaCha20 with the secret sponge's next bytes, having padded it for attempt 0. */
void tercel_falcon_key_generators(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                  size_t count, unsigned attempt);

extern const uint64_t tercel_falcon_512_tails[37], tercel_falcon_1024_tails[26],
    tercel_falcon_base_draw[26];

/* clang-format off */
#define FALCON_ENCODING \
    .order = MSB_FIRST, .s1_limit = Q_HALF, .s2_limit = 2047, .norm_bounds = {34034726, 70265242}

#define FALCON_SAMPLING_RULES { \
    {.logn = 9, .inverse_sigma = 0x3F78B6C2DE64C7CAU, .sigma_min = SIGMA_MIN_512_BITS}, \
    {.logn = 10, .inverse_sigma = 0x3F78531EF6311AE3U, .sigma_min = SIGMA_MIN_1024_BITS}}

/* The limit is 16822.4121 / q^2. */
#define FALCON_KEYGEN_RULES { \
    .fresh = {DISTRIBUTION(tercel_falcon_512_tails), DISTRIBUTION(tercel_falcon_1024_tails)}, \
    .seeded = DISTRIBUTION(tercel_falcon_base_draw), \
    .orthogonal_limit = 0x3F1D33692D6EEF1CU, .tables_digest = FALCON_TABLES_DIGEST}
/* clang-format on */

#endif
