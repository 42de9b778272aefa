/* Keygen's steps 2 to 8, done once for a private key so that no signature repeats them. */
#include "scheme/private_key.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/sign.h"

_Static_assert(PREPARED_BYTES(9) == TERCEL_PREPARED_PRIVATE_KEY_BYTES(TERCEL_FALCON_512) &&
                   PREPARED_BYTES(10) == TERCEL_PREPARED_PRIVATE_KEY_BYTES(TERCEL_FALCON_1024),
               "sizes.h");

/* Of all that follows the checksum itself. */
static tercel_checksum prepared_checksum(const tercel_backend *backend,
                                         const tercel_prepared_private *prepared) {
    tercel_checksum sum = checksum_of(&prepared->checksum + 1, 64 - sizeof prepared->checksum);
    key_kernels_of(backend)->extend_checksum(&sum, (const uint8_t *)prepared + 64,
                                             64 * ((size_t)prepared->rows - 1));
    return sum;
}

NEVER_INLINE bool tercel_key_is_whole(const tercel_backend *backend,
                                      const tercel_private_key *key) {
    const tercel_prepared_private *prepared = key->data;
    return !key->prepared ||
           (prepared->rows > 0 && prepared->rows <= key->len / 64 &&
            checksums_equal(prepared->checksum, prepared_checksum(backend, prepared)));
}

NEVER_INLINE tercel_result tercel_prepare_private(const tercel_backend *backend,
                                                  const tercel_params *params, void *memory,
                                                  const tercel_private_key *key,
                                                  uint32_t engine_flag, void *work) {
    const size_t n = degree_of(params);
    const key_work parts = divide_key_work(work, n);
    const tercel_engine *engine = tercel_engine_named(backend, engine_flag);
    const tercel_result result = engine_is_whole(engine)
                                     ? tercel_load_and_check(backend, params, &parts, key)
                                     : TERCEL_ERR_FAULT;
    if (result != TERCEL_OK) {
        return result;
    }
    tercel_prepared_private *prepared = memory;
    const tercel_basis basis = basis_in(parts.small, n);
    void *expanded = (uint8_t *)(prepared + 1) + RING_BYTES(n);
    if (!engine->expand_key(expanded, &basis, rules_of(params), parts.scratch)) {
        wipe(memory, PREPARED_BYTES(params->logn)); /* a norm within 2^-32 of the bound */
        return TERCEL_ERR_KEY_INVALID;
    }
    memcpy(prepared + 1, parts.ring, RING_BYTES(n));

    tercel_signer *signer = parts.scratch;
    signer->params = params;
    signer->key = *key;
    tercel_signing_of(params)->absorb_keys(backend, &signer, 1);
    memset(prepared, 0, sizeof *prepared);
    memcpy(&prepared->secret, &signer->secret, sizeof prepared->secret);
    if (params->key_hash_len > 0) {
        memcpy(prepared->key_hash, tercel_stored_key_hash(key), KEY_HASH_BYTES);
    }
    prepared->magic = PREPARED_PRIVATE_MAGIC;
    prepared->scheme = params->scheme;
    prepared->engine = (uint8_t)engine_flag;
    prepared->rows =
        (uint16_t)((sizeof *prepared + RING_BYTES(n) + engine->expanded_bytes[params->logn - 9]) /
                   64);
    prepared->fingerprint = tercel_key_fingerprint(key);
    prepared->checksum = prepared_checksum(backend, prepared);
    return TERCEL_OK;
}

#endif
