#include "scheme/private_key.h"

#ifndef TERCEL_VERIFY_ONLY

#include "base/secret.h"
#include "ring/fields.h"
#include "scheme/public_key.h"

#define PRIVATE_KEY_TAG 0x50

#define KEY_WORK_BYTES(logn) \
    (SMALL_BYTES(1 << (logn)) + RING_BYTES(1 << (logn)) + CHECK_SCRATCH_BYTES(logn))
_Static_assert(KEY_WORK_BYTES(9) <= TERCEL_KEY_WORK_BYTES(TERCEL_FALCON_512) &&
                   KEY_WORK_BYTES(10) <= TERCEL_KEY_WORK_BYTES(TERCEL_FALCON_1024),
               "sizes.h");

tercel_checksum tercel_key_fingerprint(const tercel_private_key *key) {
    return key->prepared ? ((const tercel_prepared_private *)key->data)->fingerprint
                         : checksum_of((const uint8_t *)key->data + 1, key->len - 1);
}

tercel_result tercel_check_private_key(const tercel_params *params, const tercel_private_key *key) {
    if (!key->prepared) {
        /* Public: the header byte is the same for every key of a scheme. */
        bool fits =
            key->len == TERCEL_PRIVATE_KEY_BYTES(params->scheme) &&
            declassify(*(const uint8_t *)key->data) == (uint32_t)PRIVATE_KEY_TAG + params->logn;
        return fits ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED;
    }
    if ((uintptr_t)key->data % TERCEL_ALIGNMENT != 0) {
        return TERCEL_ERR_ALIGNMENT;
    }
    const tercel_prepared_private *prepared = key->data;
    const bool fits = key->len >= PREPARED_BYTES(params->logn) &&
                      prepared->magic == PREPARED_PRIVATE_MAGIC &&
                      prepared->scheme == params->scheme;
    return fits ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED;
}

const uint8_t *tercel_stored_key_hash(const tercel_private_key *key) {
    return key->prepared ? ((const tercel_prepared_private *)key->data)->key_hash
                         : (const uint8_t *)key->data + key->len - KEY_HASH_BYTES;
}

/* Calls pack_fields or unpack_signed on f and g together, with a constant width and order. */
#define WITH_FG_FORMAT(params, function, ...) \
    ((params)->revision->order == MSB_FIRST \
         ? ((params)->logn == 9 ? function(__VA_ARGS__, 1024, 6, MSB_FIRST) \
                                : function(__VA_ARGS__, 2048, 5, MSB_FIRST)) \
         : ((params)->logn == 9 ? function(__VA_ARGS__, 1024, 6, LSB_FIRST) \
                                : function(__VA_ARGS__, 2048, 5, LSB_FIRST)))

/* Returns nonzero if a field is invalid. A microcontroller has one loop for the four formats, which
 * takes each field from two bytes; F follows, so the last may be read too. */
static uint32_t decode_f_and_g(const tercel_params *params, int8_t *small, const uint8_t *in) {
#ifdef TERCEL_MICROCONTROLLER
    const unsigned width = params->logn == 9 ? 6 : 5;
    const bool msb_first = params->revision->order == MSB_FIRST;
    const int8_t *end = small + 2 * degree_of(params);
    int32_t lowest = 0;
    for (size_t bit = 0; small != end; bit += width) {
        const uint32_t first = in[bit / 8], second = in[bit / 8 + 1];
        const uint32_t at_top = msb_first ? (first << 24 | second << 16) << bit % 8
                                          : (second << 8 | first) << (32 - width - bit % 8);
        const int32_t value = (int32_t)at_top >> (32 - width);
        lowest |= value + (1 << (width - 1)) - 1;
        *small++ = (int8_t)value;
    }
    return (uint32_t)lowest >> 31;
#else
    return WITH_FG_FORMAT(params, unpack_signed, small, in);
#endif
}

/* The same for all three. F is whole bytes, which both orders leave as they are. */
static uint32_t decode_small(const tercel_params *params, int8_t *small, const uint8_t *in) {
    const size_t n = degree_of(params);
    const uint8_t *F = in + 2 * encoded_f_len(params);
    uint64_t lowest = 0;
    for (size_t i = 0; i < n; i += 8) {
        uint64_t bytes = load_le64(F + i);
        lowest |= bytes & ~((bytes & 0x7F7F7F7F7F7F7F7FU) + 0x7F7F7F7F7F7F7F7FU);
    }
    memcpy(small + 2 * n, F, n);
    return ((uint32_t)(lowest | lowest >> 32) & 0x80808080U) | decode_f_and_g(params, small, in);
}

tercel_result tercel_load_private_key(const tercel_backend *backend, const tercel_params *params,
                                      int8_t *small, int16_t *ring, const tercel_private_key *key,
                                      void *scratch) {
    /* Public: the same for every valid key. */
    if (!declassify_is_zero(decode_small(params, small, (const uint8_t *)key->data + 1))) {
        return TERCEL_ERR_KEY_MALFORMED;
    }
    return tercel_complete_key(backend, small, ring, params->logn, scratch);
}

static void hash_encoded_key(const tercel_backend *backend, const tercel_params *params,
                             uint8_t *hash, const uint8_t *public_key, tercel_shake *sponge) {
    const tercel_public_key key = {params->scheme, public_key, params->public_key_len, false};
    tercel_hash_public_keys(backend, &hash, &sponge, (const tercel_public_key *[]){&key}, 1);
}

tercel_result tercel_check_key_hash(const tercel_backend *backend, const tercel_params *params,
                                    const tercel_private_key *key, const int16_t *ring,
                                    void *scratch) {
    if (params->key_hash_len == 0) {
        return TERCEL_OK;
    }
    uint8_t *public_key = (uint8_t *)scratch + 2 * degree_of(params);
    uint8_t *hash = (uint8_t *)scratch + sizeof(tercel_shake);
    tercel_encode_public_key(backend, params, public_key, ring, scratch);
    hash_encoded_key(backend, params, hash, public_key, scratch);
    /* Public: the same for every valid key. */
    return secrets_equal(hash, tercel_stored_key_hash(key), KEY_HASH_BYTES) ? TERCEL_OK
                                                                            : TERCEL_ERR_KEY_HASH;
}

NEVER_INLINE tercel_result tercel_encode_key_pair(const tercel_backend *backend,
                                                  const tercel_params *params, uint8_t *private_key,
                                                  uint8_t *public_key, void *work) {
    const size_t n = degree_of(params);
    const key_work parts = divide_key_work(work, n);
    if (tercel_complete_key(backend, parts.small, parts.ring, params->logn, parts.scratch) !=
        TERCEL_OK) {
        return TERCEL_ERR_FAULT;
    }
    tercel_encode_public_key(backend, params, public_key, parts.ring, parts.scratch);
    private_key[0] = (uint8_t)(PRIVATE_KEY_TAG + params->logn);
    WITH_FG_FORMAT(params, pack_fields, private_key + 1, parts.small);
    uint8_t *F = private_key + 1 + 2 * encoded_f_len(params);
    memcpy(F, parts.small + 2 * n, n);
    if (params->key_hash_len > 0) {
        hash_encoded_key(backend, params, F + n, public_key, parts.scratch);
    }
    return TERCEL_OK;
}

tercel_result tercel_load_and_check(const tercel_backend *backend, const tercel_params *params,
                                    const key_work *parts, const tercel_private_key *key) {
    tercel_result result =
        tercel_load_private_key(backend, params, parts->small, parts->ring, key, parts->scratch);
    if (result == TERCEL_OK) {
        result = tercel_check_key_hash(backend, params, key, parts->ring, parts->scratch);
    }
    const tercel_basis basis = basis_in(parts->small, degree_of(params));
    if (result == TERCEL_OK &&
        !key_kernels_of(backend)->check_basis(&basis, params->logn, parts->scratch)) {
        result = TERCEL_ERR_KEY_INVALID;
    }
    return result;
}

NEVER_INLINE tercel_result tercel_derive_public(const tercel_backend *backend,
                                                const tercel_params *params, uint8_t *public_key,
                                                const tercel_private_key *key, void *work) {
    const key_work parts = divide_key_work(work, degree_of(params));
    tercel_result result = tercel_load_and_check(backend, params, &parts, key);
    if (result == TERCEL_OK) {
        tercel_encode_public_key(backend, params, public_key, parts.ring, parts.scratch);
    }
    return result;
}

#endif
