/* Private keys: encoding, validation and preparation. */
#ifndef TERCEL_SCHEME_PRIVATE_KEY_H
#define TERCEL_SCHEME_PRIVATE_KEY_H

#include "base/arena.h"
#include "base/checksum.h"
#include "engine/engine.h"
#include "scheme/params.h"

/* For loading a key into the two arrays of ring/basis.h. */
#define LOAD_SCRATCH_BYTES(n) (4 * (size_t)(n))

/* The ring array follows, and then the expanded key. */
typedef struct {
    _Alignas(TERCEL_ALIGNMENT) tercel_checksum checksum;
    tercel_checksum fingerprint;
    uint32_t magic;
    uint8_t scheme;
    uint8_t engine;      /* the flag of the one that expanded it */
    uint16_t rows;       /* of 64 bytes, from its start to the end of the expanded key */
    tercel_shake secret; /* as the revision's absorb_keys leaves it */
    uint8_t key_hash[KEY_HASH_BYTES];
} MAY_ALIAS tercel_prepared_private;

#define PREPARED_PRIVATE_MAGIC 0x31565250U
#define PREPARED_BYTES(logn) \
    (sizeof(tercel_prepared_private) + RING_BYTES(1 << (logn)) + EXPANDED_KEY_BYTES(logn))

static inline const int16_t *prepared_ring(const tercel_prepared_private *prepared) {
    return (const int16_t *)(prepared + 1);
}

static inline const void *prepared_expansion(const tercel_prepared_private *prepared, size_t n) {
    return (const uint8_t *)(prepared + 1) + RING_BYTES(n);
}

/* Checks all that can be checked without decoding. */
tercel_result tercel_check_private_key(const tercel_params *params, const tercel_private_key *key);

/* False for a prepared key whose checksum is wrong. Verification would not see such damage. */
bool tercel_key_is_whole(const tercel_backend *backend, const tercel_private_key *key);

/* Tells a checked key from any other that comes to take its memory: a checksum of its encoding. */
tercel_checksum tercel_key_fingerprint(const tercel_private_key *key);

/* The key hash that a checked key holds, if its revision has one. */
const uint8_t *tercel_stored_key_hash(const tercel_private_key *key);

/* F is whole bytes in an encoded key, which both bit orders leave as they are. */
static inline const int8_t *encoded_big_f(const tercel_params *params,
                                          const tercel_private_key *key) {
    return (const int8_t *)key->data + 1 + 2 * encoded_f_len(params);
}

/* Decodes a checked, encoded key, with every test of its basis that needs no FFT. */
tercel_result tercel_load_private_key(const tercel_backend *backend, const tercel_params *params,
                                      int8_t *small, int16_t *ring, const tercel_private_key *key,
                                      void *scratch);

/* Compares the stored key hash, if the revision has one, with that of the loaded key. */
tercel_result tercel_check_key_hash(const tercel_backend *backend, const tercel_params *params,
                                    const tercel_private_key *key, const int16_t *ring,
                                    void *scratch);

/* The three parts of the work memory of a call on one key. */
typedef struct {
    int8_t *small;
    int16_t *ring;
    void *scratch;
} key_work;

static inline key_work divide_key_work(void *work, size_t n) {
    tercel_arena arena = arena_over(work, SMALL_BYTES(n) + RING_BYTES(n));
    int8_t *small = arena_take(&arena, SMALL_BYTES(n));
    return (key_work){small, arena_take(&arena, RING_BYTES(n)), arena.end};
}

/* Loads a checked, encoded key, with every test but that of the leaves. */
tercel_result tercel_load_and_check(const tercel_backend *backend, const tercel_params *params,
                                    const key_work *parts, const tercel_private_key *key);

/* Encodes both keys from f, g and F, which start 14n bytes of `work`. */
tercel_result tercel_encode_key_pair(const tercel_backend *backend, const tercel_params *params,
                                     uint8_t *private_key, uint8_t *public_key, void *work);

/* These two take a checked, encoded key and TERCEL_KEY_WORK_BYTES, and write only on success. */
tercel_result tercel_derive_public(const tercel_backend *backend, const tercel_params *params,
                                   uint8_t *public_key, const tercel_private_key *key, void *work);
tercel_result tercel_prepare_private(const tercel_backend *backend, const tercel_params *params,
                                     void *memory, const tercel_private_key *key,
                                     uint32_t engine_flag, void *work);

#endif
