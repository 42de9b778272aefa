/* Reads DER keys. OpenSSL's own decoders have already removed PEM and encryption. */
#include "layouts.h"

#include <openssl/asn1t.h>
#include <openssl/core_object.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/x509.h>
#include <string.h>

/* Parsing libcrypto's X509_PUBKEY would call this decoder again. */
typedef struct {
    X509_ALGOR *identifier;
    ASN1_BIT_STRING *body;
} public_key_info;

/* Either version of PKCS#8 (RFC 5958). In 3.0, libcrypto's own type lacks the public key. */
typedef struct {
    int32_t version;
    X509_ALGOR *identifier;
    ASN1_OCTET_STRING *body;
    STACK_OF(X509_ATTRIBUTE) * attributes;
    ASN1_BIT_STRING *public_key;
} private_key_info;

static int wipe_before_free(int operation, ASN1_VALUE **value, const ASN1_ITEM *item, void *arg) {
    (void)item;
    (void)arg;
    if (operation == ASN1_OP_FREE_PRE) {
        private_key_info *info = (private_key_info *)*value;
        ASN1_STRING_clear_free(info->body);
        info->body = NULL;
    }
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE_cb(private_key_info, wipe_before_free) = {
    ASN1_EMBED(private_key_info, version, INT32),
    ASN1_SIMPLE(private_key_info, identifier, X509_ALGOR),
    ASN1_SIMPLE(private_key_info, body, ASN1_OCTET_STRING),
    ASN1_IMP_SET_OF_OPT(private_key_info, attributes, X509_ATTRIBUTE, 0),
    ASN1_IMP_OPT(private_key_info, public_key, ASN1_BIT_STRING, 1),
} static_ASN1_SEQUENCE_END_cb(private_key_info, private_key_info)

ASN1_SEQUENCE(public_key_info) = {
    ASN1_SIMPLE(public_key_info, identifier, X509_ALGOR),
    ASN1_SIMPLE(public_key_info, body, ASN1_BIT_STRING),
} static_ASN1_SEQUENCE_END(public_key_info)

typedef struct {
    const provider *prov;
    const algorithm *alg;
    int half; /* OSSL_KEYMGMT_SELECT_PRIVATE_KEY or _PUBLIC_KEY */
    int selection;
} decoder;
/* clang-format on */

static void *new_decoder(const provider *prov, const algorithm *alg, int half) {
    const decoder dec = {.prov = prov, .alg = alg, .half = half};
    return OPENSSL_memdup(&dec, sizeof dec);
}

static void free_decoder(void *context) { OPENSSL_free(context); }

/* The count of unused bits is the byte before the contents. */
static bool is_whole_bytes(const ASN1_BIT_STRING *bits) {
    unsigned char *der = NULL;
    const int der_len = i2d_ASN1_BIT_STRING(bits, &der);
    const int len = ASN1_STRING_length(bits);
    bool whole = der_len > len && der[der_len - len - 1] == 0;
    OPENSSL_free(der);
    return whole;
}

static bool check_framing(const decoder *dec, const X509_ALGOR *identifier,
                          const ASN1_BIT_STRING *bits) {
    int parameter_type = V_ASN1_UNDEF;
    X509_ALGOR_get0(NULL, &parameter_type, NULL, identifier);
    if (parameter_type != V_ASN1_UNDEF && parameter_type != V_ASN1_NULL) {
        REPORT(dec->prov, REASON_BAD_KEY, "a Falcon key has no algorithm parameters");
        return false;
    }
    if (bits != NULL && !is_whole_bytes(bits)) {
        REPORT(dec->prov, REASON_BAD_KEY, "the public key is not a whole number of bytes");
        return false;
    }
    return true;
}

/* The public key of version 2 may lack its header byte. */
static bool read_private_info(falcon_key *key, const private_key_info *info) {
    if (info->version != 0 && info->version != 1) {
        REPORT(key->prov, REASON_BAD_KEY, "unknown PKCS#8 version");
        return false;
    }
    if (!read_private_body(key, span_of(info->body))) {
        return false;
    }
    if (info->public_key == NULL) {
        return true;
    }
    const byte_span stored = span_of(info->public_key);
    const size_t skipped = key->public_len - stored.len;
    if (skipped > 1 || memcmp(stored.data, key->public_key + skipped, stored.len) != 0) {
        REPORT(key->prov, REASON_BAD_KEY, "the public key is not the private key's");
        return false;
    }
    return true;
}

static int deliver(falcon_key *key, OSSL_CALLBACK *callback, void *arg) {
    int type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM object[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE,
                                         (char *)algorithm_name(key->alg), 0),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, (void *)&key, sizeof(falcon_key *)),
        OSSL_PARAM_END,
    };
    return callback(object, arg);
}

/* Input that is not ours gets 1 and no callback, which lets other decoders try. Under one of our
 * identifiers, bad input is an error. */
static int decode(void *context, OSSL_CORE_BIO *input, int selection, OSSL_CALLBACK *callback,
                  void *arg, OSSL_PASSPHRASE_CALLBACK *passphrase, void *passphrase_arg) {
    decoder *dec = context;
    const bool is_private = dec->half == OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
    const ASN1_ITEM *item =
        is_private ? ASN1_ITEM_rptr(private_key_info) : ASN1_ITEM_rptr(public_key_info);
    (void)passphrase;
    (void)passphrase_arg;
    dec->selection = selection == 0 ? OSSL_KEYMGMT_SELECT_ALL : selection;

    BIO *bio = BIO_new_from_core_bio(dec->prov->libctx, input);
    if (bio == NULL) {
        return 0;
    }
    ERR_set_mark();
    void *info = ASN1_item_d2i_bio(item, bio, NULL);
    ERR_pop_to_mark();
    BIO_free(bio);
    if (info == NULL) {
        return 1;
    }

    const private_key_info *private_info = info;
    const public_key_info *public_info = info;
    const X509_ALGOR *identifier = is_private ? private_info->identifier : public_info->identifier;
    const ASN1_BIT_STRING *bits = is_private ? private_info->public_key : public_info->body;

    int ok = 1;
    if (algorithm_has_oid(dec->alg, identifier->algorithm)) {
        falcon_key *key = key_new(dec->prov, dec->alg);
        ok = key != NULL && check_framing(dec, identifier, bits) &&
             (is_private ? read_private_info(key, private_info)
                         : read_public_body(key, span_of(bits))) &&
             deliver(key, callback, arg);
        key_release(key);
    }
    ASN1_item_free(info, item);
    return ok;
}

static int export_object(void *context, const void *reference, size_t len, OSSL_CALLBACK *callback,
                         void *arg) {
    const decoder *dec = context;
    return len == sizeof(falcon_key *) &&
           key_export(*(falcon_key *const *)reference, dec->selection, callback, arg);
}

#define DEFINE_DECODER(alg, kind, half) \
    static void *new_##kind##_##alg(void *prov) { return new_decoder(prov, &(alg), half); } \
    static const OSSL_DISPATCH kind##_##alg[] = { \
        DISPATCH(DECODER_NEWCTX, new_##kind##_##alg),   DISPATCH(DECODER_FREECTX, free_decoder), \
        DISPATCH(DECODER_DOES_SELECTION, does_##kind),  DISPATCH(DECODER_DECODE, decode), \
        DISPATCH(DECODER_EXPORT_OBJECT, export_object), DISPATCH_END, \
    };
#define DEFINE_DECODERS(alg) \
    DEFINE_DECODER(alg, private, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) \
    DEFINE_DECODER(alg, public, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)
FOR_EACH_ALGORITHM(DEFINE_DECODERS)

#define LIST_DECODERS(alg) \
    {NAMES_##alg, PROPERTIES ",input=der,structure=PrivateKeyInfo", private_##alg, NULL}, \
        {NAMES_##alg, PROPERTIES ",input=der,structure=SubjectPublicKeyInfo", public_##alg, NULL},
const OSSL_ALGORITHM decoders[] = {FOR_EACH_ALGORITHM(LIST_DECODERS){0}};
