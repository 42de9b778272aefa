/* The three forms of a signature: header, nonce, and a body that encodes s2. */
#ifndef TERCEL_SCHEME_SIGNATURE_H
#define TERCEL_SCHEME_SIGNATURE_H

#include "scheme/params.h"

/* Encoding may write this much past a signature's end. */
#define SIGNATURE_SLACK 8

/* The nonce as a signature carries it, from byte 1. */
static inline size_t nonce_len_of(const tercel_params *params) {
    return params->revision->nonce_len;
}

#define CT_FIELD_BITS 12

static inline uint8_t header_of(const tercel_params *params, tercel_form form) {
    const tercel_revision *revision = params->revision;
    return (uint8_t)((form == TERCEL_FORM_CT ? revision->ct_tag : revision->compressed_tag) +
                     params->logn);
}

static inline size_t body_offset(const tercel_params *params) { return 1 + nonce_len_of(params); }

/* False unless the header and the length fit `form`, one of the scheme's or TERCEL_FORM_ANY. */
bool tercel_parse_signature(const tercel_params *params, tercel_signature *signature,
                            const uint8_t *bytes, size_t len, tercel_form form);

/* Whether a well-formed signature is in a form that `wanted` names. */
bool tercel_is_in_form(const tercel_signature *signature, tercel_form wanted);

/* False unless the body is the one encoding of some s2 in its form. */
bool tercel_decode_signature(const tercel_backend *backend, const tercel_params *params,
                             int16_t *s2, const tercel_signature *signature);

/* Nonzero if s2, which is within the revision's limit, is too long for the form. Constant time. */
uint32_t tercel_overflows_form(const tercel_backend *backend, const tercel_params *params,
                               const int16_t *s2, tercel_form form);

/* Encodes an s2 that fits, and returns the length. */
size_t tercel_encode_signature(const tercel_backend *backend, const tercel_params *params,
                               uint8_t *out, const uint8_t *nonce, const int16_t *s2,
                               tercel_form form);

/* Given the `used` bytes of a body that Decompress read, which are 0 if it failed. */
static inline bool only_padding_follows(tercel_form form, const uint8_t *body, size_t len,
                                        size_t used) {
    if (used == 0 || (form == TERCEL_FORM_COMPRESSED && used != len)) {
        return false;
    }
    uint8_t padding = 0;
    /*@ wp: loop assigns i, padding; */
    for (size_t i = used; i < len; i++) {
        padding |= body[i];
    }
    return padding == 0;
}

#endif
