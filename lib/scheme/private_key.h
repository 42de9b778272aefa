/* Private keys: encoding, validation and preparation. */
#ifndef TERCEL_SCHEME_PRIVATE_KEY_H
#define TERCEL_SCHEME_PRIVATE_KEY_H

#include "base/arena.h"
#include "base/checksum.h"
#include "engine/engine.h"
#include "scheme/params.h"

/* A key is loaded into two arrays:
 *   small, 4n int8_t:  f, g, F and G;
 *   ring, 3n int16_t:  the multipliers (scheme/public_key.h) of h, f and -F.
 * Loading takes LOAD_SCRATCH_BYTES of scratch. */
#define SMALL_BYTES(n) (4 * (size_t)(n))
#define RING_BYTES(n) (6 * (size_t)(n))
#define LOAD_SCRATCH_BYTES(n) (4 * (size_t)(n))

/* The ring array follows, and then the expanded key. */
typedef struct {
    _Alignas(TERCEL_ALIGNMENT) tercel_checksum checksum;
    tercel_checksum fingerprint;
    uint32_t magic;
    tercel_scheme scheme;
    tercel_shake secret; /* as the revision's absorb_keys leaves it */
    uint8_t key_hash[KEY_HASH_BYTES];
    uint8_t fixed_point; /* which engine expanded it */
} MAY_ALIAS tercel_prepared_private;

#define PREPARED_PRIVATE_MAGIC 0x31565250U
#define PREPARED_BYTES(logn) \
    (sizeof(tercel_prepared_private) + RING_BYTES(1 << (logn)) + EXPANDED_KEY_BYTES(logn))

tercel_checksum tercel_prepared_checksum(const tercel_params *params,
                                         const tercel_prepared_private *prepared);

static inline const int16_t *prepared_ring(const tercel_prepared_private *prepared) {
    return (const int16_t *)(prepared + 1);
}

static inline const void *prepared_expansion(const tercel_prepared_private *prepared, size_t n) {
    return (const uint8_t *)(prepared + 1) + RING_BYTES(n);
}

static inline tercel_basis basis_in(const int8_t *small, size_t n) {
    return (tercel_basis){small, small + n, small + 2 * n, small + 3 * n};
}

/* Checks all that can be checked without decoding, and a prepared key's checksum. */
tercel_result tercel_check_private_key(const tercel_params *params, const tercel_private_key *key);

/* Tells a checked key from any other that comes to take its memory: a checksum of its encoding. */
tercel_checksum tercel_key_fingerprint(const tercel_private_key *key);

/* The key hash that a checked key holds, if its revision has one. */
const uint8_t *tercel_stored_key_hash(const tercel_private_key *key);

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
                                     void *memory, const tercel_private_key *key, bool fixed_point,
                                     void *work);

#endif
