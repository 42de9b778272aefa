/* Signing and verification, in one call or streamed. The input is always the message itself. */
#include "kept.h"

#include <openssl/crypto.h>
#include <openssl/params.h>
#include <openssl/x509.h>

typedef struct {
    const provider *prov;
    falcon_key *key;

    const tercel_private_key *signing_key; /* NULL when verifying */
    tercel_sign_stream *stream;            /* in the secure heap; NULL until it starts */
    bool finished;

    /* The hash starts with the signature's nonce, and OpenSSL may give the signature last, so a
     * verifier keeps the message. */
    kept_bytes *message;
    kept_bytes *signature;
} operation;

static void *new_operation(void *prov, const char *properties) {
    operation *op = OPENSSL_zalloc(sizeof *op);
    (void)properties;
    if (op != NULL) {
        op->prov = prov;
    }
    return op;
}

static void forget_message(operation *op) {
    OPENSSL_secure_clear_free(op->stream, sizeof *op->stream);
    kept_release(op->message);
    kept_release(op->signature);
    *op = (operation){.prov = op->prov, .key = op->key};
}

static void free_operation(void *context) {
    operation *op = context;
    forget_message(op);
    key_release(op->key);
    OPENSSL_free(op);
}

static bool allocate_stream(operation *op) {
    op->stream = OPENSSL_secure_zalloc(sizeof *op->stream);
    if (op->stream == NULL) {
        REPORT(op->prov, REASON_NO_MEMORY, "a signing stream in the secure heap");
    }
    return op->stream != NULL;
}

/* Copying a started stream is safe: on one message, the copies finish to the same bytes. */
static void *duplicate_operation(void *context) {
    const operation *op = context;
    operation *copy = new_operation((void *)op->prov, NULL);
    if (copy == NULL) {
        return NULL;
    }
    copy->key = op->key == NULL ? NULL : key_share(op->key);
    copy->signing_key = op->signing_key;
    copy->finished = op->finished;
    copy->message = kept_share(op->message);
    copy->signature = kept_share(op->signature);
    if (op->stream != NULL && !allocate_stream(copy)) {
        free_operation(copy);
        return NULL;
    }
    if (op->stream != NULL) {
        *copy->stream = *op->stream;
    }
    return copy;
}

/* ---- Parameters ---- */

static bool refuse_digest(const operation *op, const char *name) {
    if (name != NULL && name[0] != '\0') {
        REPORT(op->prov, REASON_BAD_PARAMETER, "Falcon signs the message itself, not a %s digest",
               name);
        return false;
    }
    return true;
}

static const OSSL_PARAM *settable_params(void *op, void *prov) {
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_SIGNATURE, NULL, 0), OSSL_PARAM_END};
    (void)op;
    (void)prov;
    return settable;
}

static int set_params(void *context, const OSSL_PARAM params[]) {
    operation *op = context;
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST);
    const char *digest = NULL;
    if (param != NULL &&
        (!OSSL_PARAM_get_utf8_string_ptr(param, &digest) || !refuse_digest(op, digest))) {
        return 0;
    }
    param = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_CONTEXT_STRING);
    if (param != NULL && param->data_size != 0) {
        REPORT(op->prov, REASON_BAD_PARAMETER, "this provider takes no context string");
        return 0;
    }
    param = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_SIGNATURE);
    if (param == NULL) {
        return 1;
    }
    const void *signature = NULL;
    size_t len = 0;
    kept_release(op->signature);
    op->signature = NULL;
    return OSSL_PARAM_get_octet_string_ptr(param, &signature, &len) &&
           kept_append(&op->signature, op->prov, signature, len);
}

static const OSSL_PARAM *gettable_params(void *op, void *prov) {
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0), OSSL_PARAM_END};
    (void)op;
    (void)prov;
    return gettable;
}

static int get_params(void *context, OSSL_PARAM params[]) {
    const operation *op = context;
    OSSL_PARAM *param = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);
    if (param == NULL || op->key == NULL || !settings_are_valid(op->prov)) {
        return param == NULL;
    }
    X509_ALGOR *identifier = X509_ALGOR_new();
    ASN1_OBJECT *oid = algorithm_oid(op->key->alg, op->prov->oids);
    unsigned char *der = NULL;
    int len = 0;
    if (identifier != NULL && oid != NULL && X509_ALGOR_set0(identifier, oid, V_ASN1_UNDEF, NULL)) {
        len = i2d_X509_ALGOR(identifier, &der);
    } else {
        ASN1_OBJECT_free(oid);
    }
    int ok = len > 0 && OSSL_PARAM_set_octet_string(param, der, (size_t)len);
    OPENSSL_free(der);
    X509_ALGOR_free(identifier);
    return ok;
}

/* With no key, starts again on the last one. */
static bool start(operation *op, falcon_key *key, const OSSL_PARAM params[]) {
    forget_message(op);
    if (key != NULL) {
        falcon_key *previous = op->key;
        op->key = key_share(key);
        key_release(previous);
    }
    if (op->key == NULL) {
        REPORT(op->prov, REASON_MISSING_KEY, "no key is set");
        return false;
    }
    return set_params(op, params);
}

/* ---- Signing ---- */

static int sign_init(void *context, void *key, const OSSL_PARAM params[]) {
    operation *op = context;
    if (!start(op, key, params) || !settings_are_valid(op->prov)) {
        return 0;
    }
    op->signing_key = key_for_signing(op->key);
    return op->signing_key != NULL;
}

static int digest_sign_init(void *op, const char *digest, void *key, const OSSL_PARAM params[]) {
    return refuse_digest(op, digest) && sign_init(op, key, params);
}

static bool ready_to_sign(const operation *op) {
    if (op->signing_key == NULL || op->finished) {
        REPORT(op->prov, REASON_BAD_CALL, "signing is not started, or is already finished");
        return false;
    }
    return true;
}

/* Answers OpenSSL's request for the size if `signature` is NULL. Otherwise signs `message`, or
 * finishes the stream if that is NULL. */
static bool produce(const operation *op, uint8_t *signature, size_t *signature_len, size_t capacity,
                    const byte_span *message) {
    const algorithm *alg = op->key->alg;
    const tercel_options options = key_signing_options(op->key);
    if (signature == NULL) {
        *signature_len = tercel_signature_size(alg->scheme, alg->form);
        return true;
    }
    work_memory work;
    if (!work_allocate(&work, op->prov,
                       op->signing_key->prepared ? TERCEL_SIGN_PREPARED_WORK_BYTES(alg->scheme)
                                                 : TERCEL_SIGN_WORK_BYTES(alg->scheme))) {
        return false;
    }
    tercel_result result =
        message == NULL
            ? tercel_sign_finish(signature, capacity, signature_len, op->stream, work.start,
                                 work.len)
            : tercel_sign(signature, capacity, signature_len, op->signing_key, message->data,
                          message->len, &options, &op->prov->random, work.start, work.len);
    OPENSSL_free(work.block);
    return succeeded(op->prov, result);
}

static int sign(void *op, unsigned char *signature, size_t *signature_len, size_t capacity,
                const unsigned char *message, size_t message_len) {
    return ready_to_sign(op) &&
           produce(op, signature, signature_len, capacity, &(byte_span){message, message_len});
}

/* The stream starts with its first bytes, so one-call signing never pays for it, and copies of a
 * fresh context draw their own randomness. */
static int sign_update(void *context, const unsigned char *data, size_t len) {
    operation *op = context;
    if (!ready_to_sign(op)) {
        return 0;
    }
    if (op->stream == NULL) {
        const tercel_options options = key_signing_options(op->key);
        if (!allocate_stream(op) ||
            !succeeded(op->prov, tercel_sign_start(op->stream, op->signing_key, &options,
                                                   &op->prov->random))) {
            op->finished = true; /* these bytes are lost, so nothing may be signed */
            return 0;
        }
    }
    return succeeded(op->prov, tercel_sign_update(op->stream, data, len));
}

static int sign_final(void *context, unsigned char *signature, size_t *signature_len,
                      size_t capacity) {
    operation *op = context;
    if (!sign_update(op, NULL, 0) || !produce(op, signature, signature_len, capacity, NULL)) {
        return 0;
    }
    op->finished = signature != NULL;
    return 1;
}

/* ---- Verification ---- */

static int verify_init(void *context, void *key, const OSSL_PARAM params[]) {
    operation *op = context;
    return start(op, key, params) && key_require(op->key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

static int digest_verify_init(void *op, const char *digest, void *key, const OSSL_PARAM params[]) {
    return refuse_digest(op, digest) && verify_init(op, key, params);
}

/* As in liboqs, the compressed algorithms also take a padded signature: certificates have them. */
static int verify(void *context, const unsigned char *signature, size_t signature_len,
                  const unsigned char *message, size_t message_len) {
    const operation *op = context;
    if (op->key == NULL || op->finished) {
        REPORT(op->prov, REASON_BAD_CALL, "verification is not started, or has lost input");
        return 0;
    }
    const algorithm *alg = op->key->alg;
    const bool padded = signature_len != 0 &&
                        signature_len == tercel_signature_size(alg->scheme, TERCEL_FORM_PADDED);
    const tercel_options options = {.form = padded ? TERCEL_FORM_PADDED : alg->form};
    _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024)];
    return succeeded(op->prov, tercel_verify(signature, signature_len, &op->key->verifying_key,
                                             message, message_len, &options, work, sizeof work));
}

static int verify_update(void *context, const unsigned char *data, size_t len) {
    operation *op = context;
    op->finished = op->finished || !kept_append(&op->message, op->prov, data, len);
    return !op->finished;
}

static int digest_verify_final(void *context, const unsigned char *signature, size_t len) {
    const byte_span message = kept_contents(((const operation *)context)->message);
    return verify(context, signature, len, message.data, message.len);
}

static int verify_message_final(void *context) {
    const byte_span signature = kept_contents(((const operation *)context)->signature);
    return digest_verify_final(context, signature.data, signature.len);
}

static const OSSL_DISPATCH functions[] = {
    DISPATCH(SIGNATURE_NEWCTX, new_operation),
    DISPATCH(SIGNATURE_FREECTX, free_operation),
    DISPATCH(SIGNATURE_DUPCTX, duplicate_operation),
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),

    DISPATCH(SIGNATURE_SIGN_INIT, sign_init),
    DISPATCH(SIGNATURE_SIGN, sign),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, sign_init),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, sign_update),
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, sign_final),
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, sign_update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, sign_final),
    DISPATCH(SIGNATURE_DIGEST_SIGN, sign),

    DISPATCH(SIGNATURE_VERIFY_INIT, verify_init),
    DISPATCH(SIGNATURE_VERIFY, verify),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, verify_init),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, verify_update),
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, verify_message_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, verify_update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, digest_verify_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, verify),
    DISPATCH_END,
};

#define LIST_SIGNATURE(alg) {NAMES_##alg, PROPERTIES, functions, "Tercel " #alg " signatures"},
#define LIST_NAMED(name) {name, PROPERTIES, functions, "Tercel " name " signatures"},
#define LIST_RAW(constant, number, name, ...) IF_RAW_ONLY(constant, LIST_NAMED)(name)
const OSSL_ALGORITHM signatures[] = {FOR_EACH_ALGORITHM(LIST_SIGNATURE)
                                         TERCEL_SCHEMES(LIST_RAW){0}};
