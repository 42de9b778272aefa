/* Calls that take an explicit nonce or a short seed, for known-answer tests and for recovering old
 * keys. Two different signatures on one nonce and message can reveal the private key. */
#ifndef TERCEL_HAZMAT_H
#define TERCEL_HAZMAT_H

#include "tercel.h"

#define TERCEL_NONCE_BYTES 40

#ifdef __cplusplus
extern "C" {
#endif

/* tercel_keygen_from_seed without the minimum length. */
TERCEL_MUST_CHECK tercel_result tercel_hazmat_keygen_from_seed(
    uint8_t *private_key, size_t private_key_capacity, uint8_t *public_key,
    size_t public_key_capacity, tercel_scheme scheme, const uint8_t *seed, size_t seed_len,
    void *work, size_t work_len);

/* tercel_sign as the Falcon reference does it: the nonce (TERCEL_NONCE_BYTES) is given, and each
 * attempt keys its generator from SHAKE256(seed). For falcon-512 and falcon-1024, and always with
 * the reference engine, so prepare a key for it with TERCEL_FLAG_REFERENCE.
 * FN-DSA needs no such call: its known answers come from tercel_sign with a source that returns
 * `rnd`. */
TERCEL_MUST_CHECK tercel_result
tercel_hazmat_sign(uint8_t *signature, size_t signature_capacity, size_t *signature_len,
                   const tercel_private_key *key, const uint8_t *message, size_t message_len,
                   const tercel_options *options, const uint8_t *nonce, size_t nonce_len,
                   const uint8_t *seed, size_t seed_len, void *work, size_t work_len);

#ifdef __cplusplus
}
#endif

#endif
