/* Doing once for a private key what every signature would repeat. */
#include "scheme/private_key.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/signer.h"

_Static_assert(PREPARED_BYTES(9) == TERCEL_PREPARED_PRIVATE_KEY_BYTES(TERCEL_FALCON_512) &&
                   PREPARED_BYTES(10) == TERCEL_PREPARED_PRIVATE_KEY_BYTES(TERCEL_FALCON_1024),
               "sizes.h");

NEVER_INLINE tercel_result tercel_prepare_private(const tercel_backend *backend,
                                                  const tercel_params *params, void *memory,
                                                  const tercel_private_key *key, bool fixed_point,
                                                  void *work) {
    const size_t n = degree_of(params);
    const key_work parts = divide_key_work(work, n);
    tercel_result result = tercel_load_and_check(backend, params, &parts, key);
    if (result != TERCEL_OK) {
        return result;
    }
    tercel_prepared_private *prepared = memory;
    const tercel_basis basis = basis_in(parts.small, n);
    void *expanded = (uint8_t *)(prepared + 1) + RING_BYTES(n);
    const tercel_engine *engine = choose_engine(backend, fixed_point);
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
    if (params->binds_message_to_key) {
        memcpy(prepared->key_hash, tercel_stored_key_hash(key), KEY_HASH_BYTES);
    }
    prepared->magic = PREPARED_PRIVATE_MAGIC;
    prepared->scheme = params->scheme;
    prepared->fixed_point = fixed_point;
    prepared->fingerprint = tercel_key_fingerprint(key);
    prepared->checksum = tercel_prepared_checksum(params, prepared);
    return TERCEL_OK;
}

#endif
