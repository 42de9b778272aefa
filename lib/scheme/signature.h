/* The three forms of a signature: header, nonce, and a body that encodes s2. */
#ifndef TERCEL_SCHEME_SIGNATURE_H
#define TERCEL_SCHEME_SIGNATURE_H

#include "scheme/params.h"

/* Encoding may write this much past a signature's end. */
#define SIGNATURE_SLACK 8

/* A signature whose header and length fit its form. */
typedef struct {
    const uint8_t *bytes;
    size_t len;
    tercel_form form; /* never TERCEL_FORM_ANY */
} tercel_signature;

/* The nonce as a signature carries it, from byte 1. */
static inline size_t nonce_len_of(const tercel_params *params) {
    return params->revision->deterministic ? 1 : TERCEL_NONCE_BYTES;
}

/* False unless the header and the length fit `form`, one of the scheme's or TERCEL_FORM_ANY. */
bool tercel_parse_signature(const tercel_params *params, tercel_signature *signature,
                            const uint8_t *bytes, size_t len, tercel_form form);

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

#endif
