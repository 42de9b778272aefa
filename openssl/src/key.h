/* A reference-counted key. It is filled once, with checked values, and threads may then share it.
 */
#ifndef PROVIDER_KEY_H
#define PROVIDER_KEY_H

#include "provider.h"

#include <stdatomic.h>

#define MAX_PUBLIC_KEY_BYTES TERCEL_PUBLIC_KEY_BYTES(TERCEL_FALCON_1024)
#define MAX_PRIVATE_KEY_BYTES TERCEL_PRIVATE_KEY_BYTES(TERCEL_FN_DSA_PRE1_1024)

typedef struct {
    const uint8_t *data; /* NULL when absent */
    size_t len;
} byte_span;

typedef struct {
    const provider *prov;
    const algorithm *alg;
    atomic_int references;

    uint8_t public_key[MAX_PUBLIC_KEY_BYTES];
    size_t public_len; /* 0 while the key is empty */
    tercel_public_key verifying_key;
    uint8_t
        verifying_memory[TERCEL_PREPARED_PUBLIC_KEY_BYTES(TERCEL_FALCON_1024) + TERCEL_ALIGNMENT];

    uint8_t *private_key; /* in the secure heap; NULL for a public key */
    size_t private_len;

    CRYPTO_RWLOCK *lock;     /* guards the two below, which the first signature sets */
    uint8_t *signing_memory; /* in the secure heap */
    tercel_private_key signing_key;
} falcon_key;

falcon_key *key_new(const provider *prov, const algorithm *alg);
falcon_key *key_share(falcon_key *key);
void key_release(falcon_key *key);

/* Fills an empty key from either half or both. When both are given they must match. */
bool key_set(falcon_key *key, byte_span private_key, byte_span public_key);

/* Fills an empty key from a seed or, if that is absent, from OpenSSL's generator. */
bool key_generate(falcon_key *key, byte_span seed);

/* The form and the engine that the key signs with. */
tercel_options key_signing_options(const falcon_key *key);

/* The private key to sign with, prepared by the first caller. Valid as long as `key` is. */
const tercel_private_key *key_for_signing(falcon_key *key);

/* Passes the selected halves to OpenSSL as parameters. */
int key_export(const falcon_key *key, int selection, OSSL_CALLBACK *callback, void *arg);

/* Whether the key has each half that an OSSL_KEYMGMT_SELECT_* mask names. */
bool key_has(const falcon_key *key, int selection);

/* The same, and reports it if not. */
bool key_require(const falcon_key *key, int selection);

#endif
