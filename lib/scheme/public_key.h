/* Public keys. In use, a key is its multiplier: NTT(h) R / n, centred, so that one Montgomery
 * product and an unscaled inverse NTT multiply by h. */
#ifndef TERCEL_SCHEME_PUBLIC_KEY_H
#define TERCEL_SCHEME_PUBLIC_KEY_H

#include "scheme/params.h"

#define PREPARED_PUBLIC_MAGIC 0x31425550U

/* The multiplier follows. */
typedef struct {
    uint32_t magic;
    tercel_scheme scheme;
    _Alignas(TERCEL_ALIGNMENT) uint8_t key_hash[KEY_HASH_BYTES];
} MAY_ALIAS tercel_prepared_public;

/* The factor for ring_scale that turns NTT(a) into a's multiplier: R^2 / n, centred. */
static inline int16_t multiplier_factor(const tercel_params *params) {
    return params->logn == 9 ? R_MOD_Q * 128 % Q - Q : R_MOD_Q * 64 % Q;
}

/* Checks all that can be checked without decoding. */
tercel_result tercel_check_public_key(const tercel_params *params, const tercel_public_key *key);

/* The multiplier of a checked key, in `buffer` (n values) unless the key is prepared. NULL if a
 * coefficient is out of range. */
const int16_t *tercel_public_multiplier(const tercel_backend *backend, const tercel_params *params,
                                        int16_t *buffer, const tercel_public_key *key);

/* The hashes of checked keys, whether encoded or prepared. The sponges are scratch. */
void tercel_hash_public_keys(const tercel_backend *backend, uint8_t *const hashes[],
                             tercel_shake *const sponges[], const tercel_public_key *const keys[],
                             size_t count);

/* Encodes the key with this multiplier. `buffer` is n values of scratch. */
void tercel_encode_public_key(const tercel_backend *backend, const tercel_params *params,
                              uint8_t *out, const int16_t *multiplier, int16_t *buffer);

/* Writes nothing if the encoded key is malformed. */
tercel_result tercel_prepare_public(const tercel_backend *backend, const tercel_params *params,
                                    void *memory, const tercel_public_key *key);

#endif
