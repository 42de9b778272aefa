/* Public keys. A prepared one holds its multiplier (ring/equation.h). */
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

/* Checks all that can be checked without decoding. */
tercel_result tercel_check_public_key(const tercel_params *params, const tercel_public_key *key);

static inline size_t prepared_public_len(const tercel_params *params) {
    return sizeof(tercel_prepared_public) + 2 * degree_of(params);
}

static inline const int16_t *prepared_multiplier(const tercel_public_key *key) {
    return (const int16_t *)((const tercel_prepared_public *)key->data + 1);
}

/* The n residues of a checked, encoded key. False if one is out of range. */
static inline bool unpack_public_key(const tercel_backend *backend, const tercel_params *params,
                                     int16_t *h, const tercel_public_key *key) {
    return backend->unpack_residues(h, (const uint8_t *)key->data + 1, degree_of(params),
                                    params->revision->order);
}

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
