/* Writes keys as PKCS#8 (plain or encrypted), SubjectPublicKeyInfo or text. */
#include "layouts.h"

#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

typedef enum { PRIVATE_KEY_INFO, ENCRYPTED_KEY_INFO, PUBLIC_KEY_INFO, TEXT } structure;

typedef struct {
    const provider *prov;
    structure structure;
    bool pem;
    bool cipher_named; /* stays set if the cipher is unknown, so that nothing is written plain */
    EVP_CIPHER *cipher;
} encoder;

static void *new_encoder(const provider *prov, structure kind, bool pem) {
    const encoder enc = {.prov = prov, .structure = kind, .pem = pem};
    return OPENSSL_memdup(&enc, sizeof enc);
}

static void free_encoder(void *context) {
    encoder *enc = context;
    EVP_CIPHER_free(enc->cipher);
    OPENSSL_free(enc);
}

static const OSSL_PARAM *settable_params(void *prov) {
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)prov;
    return settable;
}

static int set_params(void *context, const OSSL_PARAM params[]) {
    encoder *enc = context;
    const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    const char *name = NULL;
    const char *properties = NULL;
    if (cipher == NULL) {
        return 1;
    }
    EVP_CIPHER_free(enc->cipher);
    enc->cipher = NULL;
    enc->cipher_named = true;
    if (!OSSL_PARAM_get_utf8_string_ptr(cipher, &name) ||
        (query != NULL && !OSSL_PARAM_get_utf8_string_ptr(query, &properties))) {
        return 0;
    }
    if (name == NULL) {
        enc->cipher_named = false;
        return 1;
    }
    enc->cipher = EVP_CIPHER_fetch(enc->prov->libctx, name, properties);
    return enc->cipher != NULL;
}

static int does_anything(void *prov, int selection) {
    (void)prov;
    (void)selection;
    return 1;
}

static bool write_public(BIO *out, const encoder *enc, const falcon_key *key) {
    X509_PUBKEY *info = X509_PUBKEY_new();
    ASN1_OBJECT *oid = algorithm_oid(key->alg, enc->prov->oids);
    unsigned char *body = NULL;
    const int len = write_public_body(&body, key);
    bool ok = info != NULL && oid != NULL && len > 0 &&
              X509_PUBKEY_set0_param(info, oid, V_ASN1_UNDEF, NULL, body, len);
    if (ok) {
        ok = enc->pem ? PEM_write_bio_X509_PUBKEY(out, info) : i2d_X509_PUBKEY_bio(out, info);
    } else {
        ASN1_OBJECT_free(oid);
        OPENSSL_free(body);
    }
    X509_PUBKEY_free(info);
    return ok;
}

static PKCS8_PRIV_KEY_INFO *private_key_info(const falcon_key *key) {
    PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
    ASN1_OBJECT *oid = algorithm_oid(key->alg, key->prov->oids);
    unsigned char *body = NULL;
    const int len = write_private_body(&body, key);
    if (info != NULL && oid != NULL && len > 0 &&
        PKCS8_pkey_set0(info, oid, 0, V_ASN1_UNDEF, NULL, body, len)) {
        return info;
    }
    OPENSSL_clear_free(body, len > 0 ? (size_t)len : 0);
    ASN1_OBJECT_free(oid);
    PKCS8_PRIV_KEY_INFO_free(info);
    return NULL;
}

/* PBES2 as PKCS8_encrypt_ex sets it up, which would draw the salt and IV from the child context. */
static X509_ALGOR *new_pbes2(const encoder *enc) {
    enum { SALT_BYTES = 16 };
    const provider *prov = enc->prov;
    uint8_t salt_and_iv[SALT_BYTES + EVP_MAX_IV_LENGTH];
    if (prov->random.fill(prov->random.state, salt_and_iv, sizeof salt_and_iv) != 0) {
        REPORT(prov, REASON_NO_RANDOMNESS, "a salt");
        return NULL;
    }
    return PKCS5_pbe2_set_iv_ex(enc->cipher, PKCS5_DEFAULT_ITER, salt_and_iv, SALT_BYTES,
                                salt_and_iv + SALT_BYTES, -1, prov->libctx);
}

static X509_SIG *encrypt_info(const encoder *enc, PKCS8_PRIV_KEY_INFO *info,
                              OSSL_PASSPHRASE_CALLBACK *ask, void *arg) {
    char passphrase[PEM_BUFSIZE];
    size_t len = 0;
    X509_SIG *encrypted = NULL;
    if (enc->cipher == NULL || ask == NULL ||
        !ask(passphrase, sizeof passphrase, &len, NULL, arg)) {
        REPORT(enc->prov, REASON_BAD_PARAMETER, "encryption needs a cipher and a passphrase");
    } else {
        X509_ALGOR *pbes2 = new_pbes2(enc);
        if (pbes2 != NULL) {
            encrypted =
                PKCS8_set0_pbe_ex(passphrase, (int)len, info, pbes2, enc->prov->libctx, NULL);
        }
        if (encrypted == NULL) {
            X509_ALGOR_free(pbes2);
        }
    }
    OPENSSL_cleanse(passphrase, sizeof passphrase);
    return encrypted;
}

static bool write_private(BIO *out, const encoder *enc, const falcon_key *key,
                          OSSL_PASSPHRASE_CALLBACK *ask, void *arg) {
    PKCS8_PRIV_KEY_INFO *info = private_key_info(key);
    if (info == NULL) {
        return false;
    }
    bool ok = false;
    if (enc->cipher_named || enc->structure == ENCRYPTED_KEY_INFO) {
        X509_SIG *encrypted = encrypt_info(enc, info, ask, arg);
        ok = encrypted != NULL &&
             (enc->pem ? PEM_write_bio_PKCS8(out, encrypted) : i2d_PKCS8_bio(out, encrypted));
        X509_SIG_free(encrypted);
    } else {
        ok = enc->pem ? PEM_write_bio_PKCS8_PRIV_KEY_INFO(out, info)
                      : i2d_PKCS8_PRIV_KEY_INFO_bio(out, info);
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    return ok;
}

static bool print_bytes(BIO *out, const char *label, const uint8_t *data, size_t len) {
    return BIO_printf(out, "%s:\n", label) > 0 && ASN1_buf_print(out, data, len, 4);
}

static bool write_text(BIO *out, const falcon_key *key, int selection) {
    const bool with_private = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0) {
        return true; /* there are no domain parameters */
    }
    return key_require(key, selection) &&
           BIO_printf(out, "%s %s key:\n", algorithm_name(key->alg),
                      with_private ? "private" : "public") > 0 &&
           (!with_private || print_bytes(out, "priv", key->private_key, key->private_len)) &&
           print_bytes(out, "pub", key->public_key, key->public_len);
}

static int encode(void *context, OSSL_CORE_BIO *output, const void *key,
                  const OSSL_PARAM abstract_key[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
                  void *arg) {
    const encoder *enc = context;
    if (key == NULL || abstract_key != NULL) {
        REPORT(enc->prov, REASON_MISSING_KEY, "only this provider's keys can be encoded");
        return 0;
    }
    BIO *out =
        settings_are_valid(enc->prov) ? BIO_new_from_core_bio(enc->prov->libctx, output) : NULL;
    if (out == NULL) {
        return 0;
    }
    bool ok = false;
    if (enc->structure == TEXT) {
        ok = write_text(out, key, selection);
    } else if (enc->structure == PUBLIC_KEY_INFO) {
        ok = key_require(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) && write_public(out, enc, key);
    } else {
        ok = key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) &&
             write_private(out, enc, key, ask, arg);
    }
    BIO_free(out);
    return ok;
}

#define DEFINE_ENCODER(name, kind, pem, does_selection) \
    static void *new_##name(void *prov) { return new_encoder(prov, kind, pem); } \
    static const OSSL_DISPATCH name[] = { \
        DISPATCH(ENCODER_NEWCTX, new_##name), \
        DISPATCH(ENCODER_FREECTX, free_encoder), \
        DISPATCH(ENCODER_SET_CTX_PARAMS, set_params), \
        DISPATCH(ENCODER_SETTABLE_CTX_PARAMS, settable_params), \
        DISPATCH(ENCODER_DOES_SELECTION, does_selection), \
        DISPATCH(ENCODER_ENCODE, encode), \
        DISPATCH_END, \
    }
DEFINE_ENCODER(private_der, PRIVATE_KEY_INFO, false, does_private);
DEFINE_ENCODER(private_pem, PRIVATE_KEY_INFO, true, does_private);
DEFINE_ENCODER(encrypted_der, ENCRYPTED_KEY_INFO, false, does_private);
DEFINE_ENCODER(encrypted_pem, ENCRYPTED_KEY_INFO, true, does_private);
DEFINE_ENCODER(public_der, PUBLIC_KEY_INFO, false, does_public);
DEFINE_ENCODER(public_pem, PUBLIC_KEY_INFO, true, does_public);
DEFINE_ENCODER(text, TEXT, false, does_anything);

#define LIST_ENCODER(alg, output, functions) \
    {NAMES_##alg, PROPERTIES ",output=" output, functions, NULL},
#define LIST_ENCODERS(alg) \
    LIST_ENCODER(alg, "der,structure=EncryptedPrivateKeyInfo", encrypted_der) \
    LIST_ENCODER(alg, "pem,structure=EncryptedPrivateKeyInfo", encrypted_pem) \
    LIST_ENCODER(alg, "der,structure=PrivateKeyInfo", private_der) \
    LIST_ENCODER(alg, "pem,structure=PrivateKeyInfo", private_pem) \
    LIST_ENCODER(alg, "der,structure=SubjectPublicKeyInfo", public_der) \
    LIST_ENCODER(alg, "pem,structure=SubjectPublicKeyInfo", public_pem) \
    LIST_ENCODER(alg, "text", text)
#define LIST_NAMED(name) {name, PROPERTIES ",output=text", text, NULL},
#define LIST_RAW(constant, number, name, ...) IF_RAW_ONLY(constant, LIST_NAMED)(name)
const OSSL_ALGORITHM encoders[] = {FOR_EACH_ALGORITHM(LIST_ENCODERS) TERCEL_SCHEMES(LIST_RAW){0}};
