/* Key management: generation, import, export, comparison and attributes. */
#include "key.h"

#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#define PARAM_SEED "seed"

static void free_key(void *key) { key_release(key); }

/* The reference comes from our decoder, which keeps its own share. */
static void *load(const void *reference, size_t len) {
    return len == sizeof(falcon_key *) ? key_share(*(falcon_key *const *)reference) : NULL;
}

static int has(const void *key, int selection) { return key != NULL && key_has(key, selection); }

/* A key is checked in full when it is filled. */
static int validate(const void *key, int selection, int check_type) {
    (void)check_type;
    return key_require(key, selection);
}

/* Every key has its public half, and private keys with the same one are interchangeable. */
static int match(const void *first, const void *second, int selection) {
    const falcon_key *a = first;
    const falcon_key *b = second;
    if (a->alg != b->alg) {
        return 0;
    }
    return (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0 ||
           (a->public_len != 0 && a->public_len == b->public_len &&
            memcmp(a->public_key, b->public_key, a->public_len) == 0);
}

/* A full copy is the same object, so that it shares the prepared key. */
static void *duplicate(const void *original, int selection) {
    falcon_key *key = (falcon_key *)original;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0 || key->public_len == 0) {
        return key_new(key->prov, key->alg);
    }
    if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 || key->private_key == NULL) {
        return key_share(key);
    }
    falcon_key *copy = key_new(key->prov, key->alg);
    if (copy != NULL &&
        !key_set(copy, (byte_span){NULL, 0}, (byte_span){key->public_key, key->public_len})) {
        key_release(copy);
        return NULL;
    }
    return copy;
}

/* Leaves `out` alone if the parameter is absent. */
static bool read_bytes(byte_span *out, const provider *prov, const OSSL_PARAM params[],
                       const char *name) {
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    if (param == NULL) {
        return true;
    }
    if (param->data_type != OSSL_PARAM_OCTET_STRING || param->data == NULL ||
        param->data_size == 0) {
        REPORT(prov, REASON_BAD_PARAMETER, "\"%s\" must be a non-empty octet string", name);
        return false;
    }
    *out = (byte_span){param->data, param->data_size};
    return true;
}

static int import(void *object, int selection, const OSSL_PARAM params[]) {
    falcon_key *key = object;
    byte_span private_key = {NULL, 0};
    byte_span public_key = {NULL, 0};
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0) {
        return 1;
    }
    if (!read_bytes(&public_key, key->prov, params, OSSL_PKEY_PARAM_PUB_KEY) ||
        ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 &&
         !read_bytes(&private_key, key->prov, params, OSSL_PKEY_PARAM_PRIV_KEY))) {
        return 0;
    }
    if (private_key.data == NULL && public_key.data == NULL) {
        REPORT(key->prov, REASON_MISSING_KEY, "neither \"priv\" nor \"pub\" is given");
        return 0;
    }
    return key_set(key, private_key, public_key);
}

static int export(void *key, int selection, OSSL_CALLBACK *callback, void *arg) {
    return key_export(key, selection, callback, arg);
}

static const OSSL_PARAM *key_types(int selection) {
    static const OSSL_PARAM halves[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_END,
    };
    return (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0 ? halves : NULL;
}

static const OSSL_PARAM *gettable_params(void *prov) {
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MANDATORY_DIGEST, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)prov;
    return gettable;
}

static bool answer_number(OSSL_PARAM params[], const char *name, int value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return param == NULL || OSSL_PARAM_set_int(param, value);
}

static bool answer_bytes(OSSL_PARAM params[], const char *name, const uint8_t *data, size_t len) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return param == NULL || len == 0 || OSSL_PARAM_set_octet_string(param, data, len);
}

/* An empty mandatory digest tells OpenSSL to pass the message itself. */
static int get_params(void *object, OSSL_PARAM params[]) {
    const falcon_key *key = object;
    const algorithm *alg = key->alg;
    OSSL_PARAM *digest = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_MANDATORY_DIGEST);
    return (digest == NULL || OSSL_PARAM_set_utf8_string(digest, "")) &&
           answer_number(params, OSSL_PKEY_PARAM_BITS,
                         8 * (int)TERCEL_PUBLIC_KEY_BYTES(alg->scheme)) &&
           answer_number(params, OSSL_PKEY_PARAM_SECURITY_BITS, alg->security_bits) &&
           answer_number(params, OSSL_PKEY_PARAM_SECURITY_CATEGORY, alg->security_category) &&
           answer_number(params, OSSL_PKEY_PARAM_MAX_SIZE,
                         (int)tercel_signature_size(alg->scheme, alg->form)) &&
           answer_bytes(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key->public_key,
                        key->public_len) &&
           answer_bytes(params, OSSL_PKEY_PARAM_PUB_KEY, key->public_key, key->public_len) &&
           answer_bytes(params, OSSL_PKEY_PARAM_PRIV_KEY, key->private_key, key->private_len);
}

/* ---- Generation ---- */

typedef struct {
    const provider *prov;
    const algorithm *alg;
    int selection;
    uint8_t *seed; /* in the secure heap */
    size_t seed_len;
} generator;

static void generator_free(void *context) {
    generator *gen = context;
    if (gen != NULL) {
        OPENSSL_secure_clear_free(gen->seed, gen->seed_len);
        OPENSSL_free(gen);
    }
}

static const OSSL_PARAM *generator_settable_params(void *gen, void *prov) {
    static const OSSL_PARAM settable[] = {OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
                                          OSSL_PARAM_END};
    (void)gen;
    (void)prov;
    return settable;
}

static int generator_set_params(void *context, const OSSL_PARAM params[]) {
    generator *gen = context;
    byte_span seed = {NULL, 0};
    if (!read_bytes(&seed, gen->prov, params, PARAM_SEED)) {
        return 0;
    }
    if (seed.data == NULL) {
        return 1;
    }
    uint8_t *copy = OPENSSL_secure_malloc(seed.len);
    if (copy == NULL) {
        REPORT(gen->prov, REASON_NO_MEMORY, "a seed in the secure heap");
        return 0;
    }
    OPENSSL_secure_clear_free(gen->seed, gen->seed_len);
    gen->seed = memcpy(copy, seed.data, seed.len);
    gen->seed_len = seed.len;
    return 1;
}

static void *generator_new(const provider *prov, const algorithm *alg, int selection,
                           const OSSL_PARAM params[]) {
    generator *gen = OPENSSL_malloc(sizeof *gen);
    if (gen == NULL) {
        return NULL;
    }
    *gen = (generator){.prov = prov, .alg = alg, .selection = selection};
    if (!generator_set_params(gen, params)) {
        generator_free(gen);
        return NULL;
    }
    return gen;
}

static void *generate(void *context, OSSL_CALLBACK *progress, void *arg) {
    const generator *gen = context;
    falcon_key *key = key_new(gen->prov, gen->alg);
    (void)progress;
    (void)arg;
    if (key != NULL && (gen->selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0 &&
        !key_generate(key, (byte_span){gen->seed, gen->seed_len})) {
        key_release(key);
        return NULL;
    }
    return key;
}

/* OpenSSL does not tell a constructor which algorithm it is for, so each has its own. */
#define DEFINE_KEY_MANAGER(alg) \
    static void *new_##alg(void *prov) { return key_new(prov, &(alg)); } \
    static void *generator_new_##alg(void *prov, int selection, const OSSL_PARAM params[]) { \
        return generator_new(prov, &(alg), selection, params); \
    } \
    static const OSSL_DISPATCH functions_##alg[] = { \
        DISPATCH(KEYMGMT_NEW, new_##alg), \
        DISPATCH(KEYMGMT_FREE, free_key), \
        DISPATCH(KEYMGMT_LOAD, load), \
        DISPATCH(KEYMGMT_DUP, duplicate), \
        DISPATCH(KEYMGMT_HAS, has), \
        DISPATCH(KEYMGMT_VALIDATE, validate), \
        DISPATCH(KEYMGMT_MATCH, match), \
        DISPATCH(KEYMGMT_IMPORT, import), \
        DISPATCH(KEYMGMT_IMPORT_TYPES, key_types), \
        DISPATCH(KEYMGMT_EXPORT, export), \
        DISPATCH(KEYMGMT_EXPORT_TYPES, key_types), \
        DISPATCH(KEYMGMT_GET_PARAMS, get_params), \
        DISPATCH(KEYMGMT_GETTABLE_PARAMS, gettable_params), \
        DISPATCH(KEYMGMT_GEN_INIT, generator_new_##alg), \
        DISPATCH(KEYMGMT_GEN_SET_PARAMS, generator_set_params), \
        DISPATCH(KEYMGMT_GEN_SETTABLE_PARAMS, generator_settable_params), \
        DISPATCH(KEYMGMT_GEN, generate), \
        DISPATCH(KEYMGMT_GEN_CLEANUP, generator_free), \
        DISPATCH_END, \
    };
FOR_EACH_ALGORITHM(DEFINE_KEY_MANAGER)
#define DEFINE_RAW(constant, ...) IF_RAW_ONLY(constant, DEFINE_KEY_MANAGER)(raw_##constant)
TERCEL_SCHEMES(DEFINE_RAW)

#define LIST_KEY_MANAGER(alg) {NAMES_##alg, PROPERTIES, functions_##alg, "Tercel " #alg " keys"},
#define LIST_NAMED(constant, name) \
    {name, PROPERTIES, functions_raw_##constant, "Tercel " name " keys"},
#define LIST_RAW(constant, number, name, ...) IF_RAW_ONLY(constant, LIST_NAMED)(constant, name)
const OSSL_ALGORITHM key_managers[] = {FOR_EACH_ALGORITHM(LIST_KEY_MANAGER)
                                           TERCEL_SCHEMES(LIST_RAW){0}};
