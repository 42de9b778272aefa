#include "scheme/public_key.h"

#include "ring/fields.h"

_Static_assert(sizeof(tercel_prepared_public) + 1024 ==
                   TERCEL_PREPARED_PUBLIC_KEY_BYTES(TERCEL_FALCON_512),
               "the header and the multiplier");

tercel_result tercel_check_public_key(const tercel_params *params, const tercel_public_key *key) {
    if (!key->prepared) {
        bool fits =
            key->len == params->public_key_len && *(const uint8_t *)key->data == params->logn;
        return fits ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED;
    }
    if ((uintptr_t)key->data % TERCEL_ALIGNMENT != 0) {
        return TERCEL_ERR_ALIGNMENT;
    }
    const tercel_prepared_public *prepared = key->data;
    bool fits = key->len >= prepared_public_len(params) &&
                prepared->magic == PREPARED_PUBLIC_MAGIC && prepared->scheme == params->scheme;
    return fits ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED;
}

void tercel_hash_public_keys(const tercel_backend *backend, uint8_t *const hashes[],
                             tercel_shake *const sponges[], const tercel_public_key *const keys[],
                             size_t count) {
    tercel_transfer absorbs[MAX_WAYS], squeezes[MAX_WAYS];
    size_t encoded = 0;
    for (size_t i = 0; i < count; i++) {
        if (keys[i]->prepared) {
            const tercel_prepared_public *prepared = keys[i]->data;
            memcpy(hashes[i], prepared->key_hash, KEY_HASH_BYTES);
        } else {
            tercel_shake_init(sponges[i]);
            absorbs[encoded] = absorbing(sponges[i], keys[i]->data, keys[i]->len);
            squeezes[encoded++] = squeezing(sponges[i], hashes[i], KEY_HASH_BYTES);
        }
    }
    if (encoded > 0) {
        tercel_shake_transfer(backend, absorbs, encoded);
        tercel_shake_finish(backend, squeezes, encoded);
    }
}

#ifndef TERCEL_VERIFY_ONLY
void tercel_encode_public_key(const tercel_backend *backend, const tercel_params *params,
                              uint8_t *out, const int16_t *multiplier, int16_t *buffer) {
    const size_t n = degree_of(params);
    if (params->revision->key_domain == KEY_NTT) {
        backend->ring_scale(buffer, multiplier, (int16_t)n, n);
    } else {
        backend->ring_scale(buffer, multiplier, 1, n);
        backend->inverse_ntt(buffer, params->logn);
        backend->ring_scale(buffer, buffer, R_MOD_Q, n);
    }
    for (size_t i = 0; i < n; i++) {
        buffer[i] = (int16_t)(buffer[i] + (Q & buffer[i] >> 15));
    }
    out[0] = (uint8_t)params->logn;
    if (params->revision->order == MSB_FIRST) {
        pack_fields(out + 1, buffer, n, RESIDUE_BITS, MSB_FIRST);
    } else {
        pack_fields(out + 1, buffer, n, RESIDUE_BITS, LSB_FIRST);
    }
}
#endif

tercel_result tercel_prepare_public(const tercel_backend *backend, const tercel_params *params,
                                    void *memory, const tercel_public_key *key) {
    /* A first pass in pieces finds a bad coefficient before anything is written. */
    int16_t piece[128];
    for (size_t i = 0; i < degree_of(params); i += COUNT_OF(piece)) {
        const uint8_t *fields = (const uint8_t *)key->data + 1 + i * RESIDUE_BITS / 8;
        if (!backend->unpack_residues(piece, fields, COUNT_OF(piece), params->revision->order)) {
            return TERCEL_ERR_KEY_MALFORMED;
        }
    }
    tercel_prepared_public *prepared = memory;
    memset(prepared, 0, sizeof *prepared);
    int16_t *h = (int16_t *)(prepared + 1);
    if (!unpack_public_key(backend, params, h, key)) {
        return TERCEL_ERR_KEY_MALFORMED;
    }
    tercel_to_multiplier(backend, h, params->revision->key_domain, params->logn);
    if (params->key_hash_len > 0) {
        tercel_shake sponge;
        tercel_hash_public_keys(backend, (uint8_t *[]){prepared->key_hash},
                                (tercel_shake *[]){&sponge}, &key, 1);
    }
    prepared->magic = PREPARED_PUBLIC_MAGIC;
    prepared->scheme = params->scheme;
    return TERCEL_OK;
}
