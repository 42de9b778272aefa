#include "key.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <string.h>

falcon_key *key_new(const provider *prov, const algorithm *alg) {
    falcon_key *key = OPENSSL_zalloc(sizeof *key);
    CRYPTO_RWLOCK *lock = CRYPTO_THREAD_lock_new();
    if (key == NULL || lock == NULL) {
        OPENSSL_free(key);
        CRYPTO_THREAD_lock_free(lock);
        REPORT(prov, REASON_NO_MEMORY, "a key");
        return NULL;
    }
    key->prov = prov;
    key->alg = alg;
    key->lock = lock;
    atomic_init(&key->references, 1);
    return key;
}

falcon_key *key_share(falcon_key *key) {
    atomic_fetch_add(&key->references, 1);
    return key;
}

static size_t signing_memory_len(const falcon_key *key) {
    return TERCEL_PREPARED_PRIVATE_KEY_BYTES(key->alg->scheme) + TERCEL_ALIGNMENT;
}

void key_release(falcon_key *key) {
    if (key == NULL || atomic_fetch_sub(&key->references, 1) > 1) {
        return;
    }
    OPENSSL_secure_clear_free(key->private_key, key->private_len);
    OPENSSL_secure_clear_free(key->signing_memory, signing_memory_len(key));
    CRYPTO_THREAD_lock_free(key->lock);
    OPENSSL_free(key);
}

static bool set_public(falcon_key *key, byte_span public_key) {
    const tercel_scheme scheme = key->alg->scheme;
    const tercel_public_key encoded = {scheme, public_key.data, public_key.len, false};
    if (!succeeded(key->prov,
                   tercel_prepare_public_key(&key->verifying_key, align_up(key->verifying_memory),
                                             TERCEL_PREPARED_PUBLIC_KEY_BYTES(scheme), &encoded))) {
        return false;
    }
    memcpy(key->public_key, public_key.data, public_key.len);
    key->public_len = public_key.len;
    return true;
}

static bool set_pair(falcon_key *key, byte_span private_key, byte_span public_key) {
    uint8_t *copy = OPENSSL_secure_malloc(private_key.len);
    if (copy == NULL) {
        REPORT(key->prov, REASON_NO_MEMORY, "a private key in the secure heap");
        return false;
    }
    if (!set_public(key, public_key)) {
        OPENSSL_secure_free(copy);
        return false;
    }
    key->private_key = memcpy(copy, private_key.data, private_key.len);
    key->private_len = private_key.len;
    return true;
}

bool key_set(falcon_key *key, byte_span private_key, byte_span public_key) {
    const tercel_scheme scheme = key->alg->scheme;
    if (key->public_len != 0) {
        REPORT(key->prov, REASON_BAD_CALL, "a key cannot be changed");
        return false;
    }
    if (private_key.data == NULL) {
        return set_public(key, public_key);
    }

    const tercel_private_key encoded = {scheme, private_key.data, private_key.len, false};
    uint8_t derived[MAX_PUBLIC_KEY_BYTES];
    const size_t derived_len = TERCEL_PUBLIC_KEY_BYTES(scheme);
    work_memory work;
    if (!work_allocate(&work, key->prov, TERCEL_KEY_WORK_BYTES(scheme))) {
        return false;
    }
    tercel_result result =
        tercel_derive_public_key(derived, sizeof derived, &encoded, work.start, work.len);
    OPENSSL_free(work.block);
    if (!succeeded(key->prov, result)) {
        return false;
    }
    if (public_key.data != NULL &&
        (public_key.len != derived_len || memcmp(public_key.data, derived, derived_len) != 0)) {
        REPORT(key->prov, REASON_BAD_KEY, "the public key is not the private key's");
        return false;
    }
    return set_pair(key, private_key, (byte_span){derived, derived_len});
}

bool key_generate(falcon_key *key, byte_span seed) {
    const tercel_scheme scheme = key->alg->scheme;
    uint8_t private_key[MAX_PRIVATE_KEY_BYTES];
    uint8_t public_key[MAX_PUBLIC_KEY_BYTES];
    work_memory work;
    if (!work_allocate(&work, key->prov, TERCEL_KEYGEN_WORK_BYTES(scheme))) {
        return false;
    }
    tercel_result result =
        seed.data == NULL
            ? tercel_keygen(private_key, sizeof private_key, public_key, sizeof public_key, scheme,
                            &key->prov->random, work.start, work.len)
            : tercel_keygen_from_seed(private_key, sizeof private_key, public_key,
                                      sizeof public_key, scheme, seed.data, seed.len, work.start,
                                      work.len);
    OPENSSL_free(work.block);
    bool ok = succeeded(key->prov, result) &&
              set_pair(key, (byte_span){private_key, TERCEL_PRIVATE_KEY_BYTES(scheme)},
                       (byte_span){public_key, TERCEL_PUBLIC_KEY_BYTES(scheme)});
    OPENSSL_cleanse(private_key, sizeof private_key);
    return ok;
}

/* The setting serves every key, so it passes over the schemes that have only one engine. */
tercel_options key_signing_options(const falcon_key *key) {
    const tercel_scheme scheme = key->alg->scheme;
    const bool deterministic = scheme == TERCEL_FALCON_DET_512 || scheme == TERCEL_FALCON_DET_1024;
    return (tercel_options){.form = key->alg->form,
                            .flags = deterministic ? 0 : key->prov->engine_flag};
}

/* A secure heap that has no room for the prepared key costs only speed: the encoded key signs. */
static bool prepare(falcon_key *key) {
    const tercel_scheme scheme = key->alg->scheme;
    const tercel_private_key encoded = {scheme, key->private_key, key->private_len, false};
    ERR_set_mark();
    uint8_t *memory = OPENSSL_secure_malloc(signing_memory_len(key));
    ERR_pop_to_mark();
    if (memory == NULL) {
        key->signing_key = encoded;
        return true;
    }
    work_memory work;
    bool ok = work_allocate(&work, key->prov, TERCEL_KEY_WORK_BYTES(scheme)) &&
              succeeded(key->prov, tercel_prepare_private_key_for(
                                       &key->signing_key, align_up(memory),
                                       TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme), &encoded,
                                       key_signing_options(key).flags, work.start, work.len));
    OPENSSL_free(work.block);
    if (ok) {
        key->signing_memory = memory;
    } else {
        OPENSSL_secure_clear_free(memory, signing_memory_len(key));
    }
    return ok;
}

const tercel_private_key *key_for_signing(falcon_key *key) {
    if (!key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || !CRYPTO_THREAD_read_lock(key->lock)) {
        return NULL;
    }
    bool ready = key->signing_key.data != NULL;
    CRYPTO_THREAD_unlock(key->lock);
    if (!ready && CRYPTO_THREAD_write_lock(key->lock)) {
        ready = key->signing_key.data != NULL || prepare(key);
        CRYPTO_THREAD_unlock(key->lock);
    }
    return ready ? &key->signing_key : NULL;
}

int key_export(const falcon_key *key, int selection, OSSL_CALLBACK *callback, void *arg) {
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END};
    OSSL_PARAM *next = params;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0 && key->public_len != 0) {
        *next++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY,
                                                    (void *)key->public_key, key->public_len);
    }
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 && key->private_key != NULL) {
        *next = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->private_key,
                                                  key->private_len);
    }
    return callback(params, arg);
}

bool key_has(const falcon_key *key, int selection) {
    return ((selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) == 0 || key->public_len != 0) &&
           ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) == 0 || key->private_key != NULL);
}

bool key_require(const falcon_key *key, int selection) {
    if (!key_has(key, selection)) {
        REPORT(key->prov, REASON_MISSING_KEY, "this needs a %s key",
               (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 ? "private" : "public");
        return false;
    }
    return true;
}
