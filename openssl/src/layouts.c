#include "layouts.h"

#include <openssl/asn1t.h>
#include <openssl/crypto.h>
#include <string.h>

enum {
    TAG_OCTET_STRING = 0x04,
    TAG_SEQUENCE = 0x30,
    PUBLIC_HEADER = 0x00, /* plus log2 n */
    PRIVATE_HEADER = 0x50,
};

typedef struct {
    ASN1_OCTET_STRING *h;
} wrapped_public_key;

typedef struct {
    int32_t version;
    ASN1_OCTET_STRING *f;
    ASN1_OCTET_STRING *g;
    ASN1_OCTET_STRING *big_f;
    wrapped_public_key *public_key;
} bc_private_key;

static int wipe_before_free(int operation, ASN1_VALUE **value, const ASN1_ITEM *item, void *arg) {
    (void)item;
    (void)arg;
    if (operation == ASN1_OP_FREE_PRE) {
        bc_private_key *bc = (bc_private_key *)*value;
        ASN1_STRING_clear_free(bc->f);
        ASN1_STRING_clear_free(bc->g);
        ASN1_STRING_clear_free(bc->big_f);
        bc->f = bc->g = bc->big_f = NULL;
    }
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE(wrapped_public_key) = {
    ASN1_SIMPLE(wrapped_public_key, h, ASN1_OCTET_STRING),
} static_ASN1_SEQUENCE_END(wrapped_public_key)

ASN1_SEQUENCE_cb(bc_private_key, wipe_before_free) = {
    ASN1_EMBED(bc_private_key, version, INT32),
    ASN1_SIMPLE(bc_private_key, f, ASN1_OCTET_STRING),
    ASN1_SIMPLE(bc_private_key, g, ASN1_OCTET_STRING),
    ASN1_SIMPLE(bc_private_key, big_f, ASN1_OCTET_STRING),
    ASN1_OPT(bc_private_key, public_key, wrapped_public_key),
} static_ASN1_SEQUENCE_END_cb(bc_private_key, bc_private_key)

static size_t log_degree(const falcon_key *key) {
    return TERCEL_BY_DEGREE(key->alg->scheme, 9, 10);
}
/* clang-format on */

/* F takes a byte a coefficient; f and g share what is left after the header. */
static size_t big_f_len(const falcon_key *key) { return (size_t)1 << log_degree(key); }

static size_t f_len(const falcon_key *key) {
    return (TERCEL_PRIVATE_KEY_BYTES(key->alg->scheme) - 1 - big_f_len(key)) / 2;
}

/* ---- Reading ---- */

/* The value that takes up all of `der`, or NULL. */
static void *parse_whole(const falcon_key *key, byte_span der, const ASN1_ITEM *item) {
    const unsigned char *end = der.data;
    ASN1_VALUE *value = ASN1_item_d2i(NULL, &end, (long)der.len, item);
    if (value == NULL || end != der.data + der.len) {
        if (item == ASN1_ITEM_rptr(ASN1_OCTET_STRING)) {
            ASN1_STRING_clear_free((ASN1_STRING *)value);
        } else {
            ASN1_item_free(value, item);
        }
        REPORT(key->prov, REASON_BAD_KEY, "not a known layout of a Falcon key");
        return NULL;
    }
    return value;
}

static bool take_part(uint8_t *out, const falcon_key *key, const ASN1_OCTET_STRING *part,
                      size_t len) {
    if (span_of(part).len != len) {
        REPORT(key->prov, REASON_BAD_KEY, "a polynomial has %zu bytes, not %zu", span_of(part).len,
               len);
        return false;
    }
    memcpy(out, span_of(part).data, len);
    return true;
}

static bool set_with_wrapped(falcon_key *key, byte_span private_key,
                             const wrapped_public_key *wrapped) {
    if (wrapped == NULL) {
        return key_set(key, private_key, (byte_span){NULL, 0});
    }
    uint8_t public_key[MAX_PUBLIC_KEY_BYTES] = {(uint8_t)(PUBLIC_HEADER + log_degree(key))};
    const size_t len = TERCEL_PUBLIC_KEY_BYTES(key->alg->scheme);
    return take_part(public_key + 1, key, wrapped->h, len - 1) &&
           key_set(key, private_key, (byte_span){public_key, len});
}

static bool read_bc(falcon_key *key, byte_span body) {
    bc_private_key *bc = parse_whole(key, body, ASN1_ITEM_rptr(bc_private_key));
    uint8_t sk[MAX_PRIVATE_KEY_BYTES] = {(uint8_t)(PRIVATE_HEADER + log_degree(key))};
    const size_t len = f_len(key);
    if (bc != NULL && bc->version != 0) {
        REPORT(key->prov, REASON_BAD_KEY, "unknown key version %d", (int)bc->version);
    }
    bool ok = bc != NULL && bc->version == 0 && take_part(sk + 1, key, bc->f, len) &&
              take_part(sk + 1 + len, key, bc->g, len) &&
              take_part(sk + 1 + 2 * len, key, bc->big_f, big_f_len(key)) &&
              set_with_wrapped(key, (byte_span){sk, TERCEL_PRIVATE_KEY_BYTES(key->alg->scheme)},
                               bc->public_key);
    OPENSSL_cleanse(sk, sizeof sk);
    ASN1_item_free((ASN1_VALUE *)bc, ASN1_ITEM_rptr(bc_private_key));
    return ok;
}

static bool read_oqs(falcon_key *key, byte_span body) {
    ASN1_OCTET_STRING *inner = parse_whole(key, body, ASN1_ITEM_rptr(ASN1_OCTET_STRING));
    if (inner == NULL) {
        return false;
    }
    const size_t private_len = TERCEL_PRIVATE_KEY_BYTES(key->alg->scheme);
    byte_span private_key = span_of(inner);
    byte_span public_key = {NULL, 0};
    if (private_key.len > private_len) {
        public_key = (byte_span){private_key.data + private_len, private_key.len - private_len};
        private_key.len = private_len;
    }
    bool ok = key_set(key, private_key, public_key);
    ASN1_STRING_clear_free(inner);
    return ok;
}

bool read_private_body(falcon_key *key, byte_span body) {
    switch (body.len == 0 ? 0 : body.data[0]) {
    case TAG_OCTET_STRING: return read_oqs(key, body);
    case TAG_SEQUENCE: return read_bc(key, body);
    default: return key_set(key, body, (byte_span){NULL, 0});
    }
}

bool read_public_body(falcon_key *key, byte_span body) {
    const byte_span none = {NULL, 0};
    if (body.len == 0 || body.data[0] != TAG_SEQUENCE) {
        return key_set(key, none, body);
    }
    wrapped_public_key *wrapped = parse_whole(key, body, ASN1_ITEM_rptr(wrapped_public_key));
    bool ok = wrapped != NULL && set_with_wrapped(key, none, wrapped);
    ASN1_item_free((ASN1_VALUE *)wrapped, ASN1_ITEM_rptr(wrapped_public_key));
    return ok;
}

/* ---- Writing ---- */

static int write_plain(unsigned char **body, const uint8_t *data, size_t len) {
    *body = OPENSSL_memdup(data, len);
    return *body == NULL ? 0 : (int)len;
}

static bool wrap(wrapped_public_key *wrapped, const falcon_key *key) {
    return ASN1_OCTET_STRING_set(wrapped->h, key->public_key + 1, (int)key->public_len - 1);
}

static int write_bc(unsigned char **body, const falcon_key *key) {
    const ASN1_ITEM *item = ASN1_ITEM_rptr(bc_private_key);
    bc_private_key *bc = (bc_private_key *)ASN1_item_new(item);
    const uint8_t *f = key->private_key + 1;
    const size_t len = f_len(key);
    if (bc != NULL) {
        bc->public_key = (wrapped_public_key *)ASN1_item_new(ASN1_ITEM_rptr(wrapped_public_key));
    }
    bool ok = bc != NULL && bc->public_key != NULL && ASN1_OCTET_STRING_set(bc->f, f, (int)len) &&
              ASN1_OCTET_STRING_set(bc->g, f + len, (int)len) &&
              ASN1_OCTET_STRING_set(bc->big_f, f + 2 * len, (int)big_f_len(key)) &&
              wrap(bc->public_key, key);
    int body_len = ok ? ASN1_item_i2d((ASN1_VALUE *)bc, body, item) : 0;
    ASN1_item_free((ASN1_VALUE *)bc, item);
    return body_len;
}

static int write_oqs(unsigned char **body, const falcon_key *key, size_t public_len) {
    uint8_t joined[MAX_PRIVATE_KEY_BYTES + MAX_PUBLIC_KEY_BYTES];
    memcpy(joined, key->private_key, key->private_len);
    memcpy(joined + key->private_len, key->public_key, public_len);
    ASN1_OCTET_STRING *inner = ASN1_OCTET_STRING_new();
    bool ok =
        inner != NULL && ASN1_OCTET_STRING_set(inner, joined, (int)(key->private_len + public_len));
    int body_len = ok ? i2d_ASN1_OCTET_STRING(inner, body) : 0;
    ASN1_STRING_clear_free(inner);
    OPENSSL_cleanse(joined, sizeof joined);
    return body_len;
}

int write_private_body(unsigned char **body, const falcon_key *key) {
    switch (key->prov->private_layout) {
    case PRIVATE_OQS_SK_PK: return write_oqs(body, key, key->public_len);
    case PRIVATE_OQS_SK: return write_oqs(body, key, 0);
    case PRIVATE_BC: return write_bc(body, key);
    case PRIVATE_BARE: return write_plain(body, key->private_key, key->private_len);
    }
    return 0;
}

int write_public_body(unsigned char **body, const falcon_key *key) {
    if (key->prov->public_layout == PUBLIC_RAW) {
        return write_plain(body, key->public_key, key->public_len);
    }
    const ASN1_ITEM *item = ASN1_ITEM_rptr(wrapped_public_key);
    ASN1_VALUE *wrapped = ASN1_item_new(item);
    bool ok = wrapped != NULL && wrap((wrapped_public_key *)wrapped, key);
    int body_len = ok ? ASN1_item_i2d(wrapped, body, item) : 0;
    ASN1_item_free(wrapped, item);
    return body_len;
}
