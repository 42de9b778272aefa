/* Conversions between the forms of a signature, and to and from NIST signed messages. */
#include "api/arguments.h"
#include "api/dispatch.h"
#include "scheme/signature.h"

#define MAX_DEGREE 1024
#define MAX_SIGNATURE_BYTES TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_1024)

typedef struct {
    const tercel_params *params;
    tercel_signature signature;
    int16_t s2[MAX_DEGREE];
} decoded_signature;

static tercel_result decode(decoded_signature *out, tercel_scheme scheme, const uint8_t *bytes,
                            size_t len, tercel_form form) {
    out->params = tercel_params_of(scheme);
    if (out->params == NULL) {
        return TERCEL_ERR_SCHEME;
    }
    if (is_missing(bytes, len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    bool well_formed =
        tercel_parse_signature(out->params, &out->signature, bytes, len, form) &&
        tercel_decode_signature(tercel_backend_in_use(), out->params, out->s2, &out->signature);
    return well_formed ? TERCEL_OK : TERCEL_ERR_SIGNATURE_MALFORMED;
}

tercel_result tercel_signature_form(tercel_form *form, tercel_scheme scheme,
                                    const uint8_t *signature, size_t signature_len) {
    decoded_signature decoded;
    if (form == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    RETURN_IF_ERROR(decode(&decoded, scheme, signature, signature_len, TERCEL_FORM_ANY));
    *form = decoded.signature.form;
    return TERCEL_OK;
}

#ifndef TERCEL_NO_SIGN

/* A signed message is: length of the last part (2 bytes) || nonce || message || tag || body. */
#define MESSAGE_OFFSET (2 + TERCEL_NONCE_BYTES)
#define BODY_OFFSET (1 + TERCEL_NONCE_BYTES)

tercel_result tercel_convert_signature(uint8_t *out, size_t out_capacity, size_t *out_len,
                                       tercel_scheme scheme, const uint8_t *signature,
                                       size_t signature_len, tercel_form form) {
    const tercel_backend *backend = tercel_backend_in_use();
    decoded_signature decoded;
    uint8_t encoding[MAX_SIGNATURE_BYTES + SIGNATURE_SLACK];
    RETURN_IF_ERROR(clear_length(out_len));
    RETURN_IF_ERROR(decode(&decoded, scheme, signature, signature_len, TERCEL_FORM_ANY));
    if (form_size(decoded.params, form) == 0) {
        return TERCEL_ERR_FORM;
    }
    if (tercel_overflows_form(backend, decoded.params, decoded.s2, form) != 0) {
        return TERCEL_ERR_DOES_NOT_FIT;
    }
    size_t len =
        tercel_encode_signature(backend, decoded.params, encoding, signature + 1, decoded.s2, form);
    RETURN_IF_ERROR(check_output(out, out_capacity, len));
    memcpy(out, encoding, len);
    *out_len = len;
    return TERCEL_OK;
}

static tercel_result check_has_signed_messages(tercel_scheme scheme) {
    const tercel_params *params = tercel_params_of(scheme);
    return params != NULL && params->revision->signed_message_tag != 0 ? TERCEL_OK
                                                                       : TERCEL_ERR_SCHEME;
}

tercel_result tercel_to_signed_message(uint8_t *out, size_t out_capacity, size_t *out_len,
                                       tercel_scheme scheme, const uint8_t *signature,
                                       size_t signature_len, const uint8_t *message,
                                       size_t message_len) {
    uint8_t compressed[MAX_SIGNATURE_BYTES];
    size_t len;
    RETURN_IF_ERROR(clear_length(out_len));
    RETURN_IF_ERROR(check_has_signed_messages(scheme));
    if (is_missing(message, message_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    RETURN_IF_ERROR(tercel_convert_signature(compressed, sizeof compressed, &len, scheme, signature,
                                             signature_len, TERCEL_FORM_COMPRESSED));
    RETURN_IF_ERROR(check_output(out, out_capacity, len + 2));
    if (out_capacity - (len + 2) < message_len) {
        return TERCEL_ERR_OUTPUT_SIZE;
    }
    const size_t tail_len = 1 + len - BODY_OFFSET;
    uint8_t *tail = out + MESSAGE_OFFSET + message_len;
    out[0] = (uint8_t)(tail_len >> 8);
    out[1] = (uint8_t)tail_len;
    memcpy(out + 2, compressed + 1, TERCEL_NONCE_BYTES);
    if (message_len > 0) {
        memcpy(out + MESSAGE_OFFSET, message, message_len);
    }
    tail[0] = tercel_params_of(scheme)->revision->signed_message_tag | (compressed[0] & 0x0F);
    memcpy(tail + 1, compressed + BODY_OFFSET, tail_len - 1);
    *out_len = len + 2 + message_len;
    return TERCEL_OK;
}

tercel_result tercel_from_signed_message(uint8_t *signature, size_t signature_capacity,
                                         size_t *signature_len, const uint8_t **message,
                                         size_t *message_len, tercel_scheme scheme,
                                         const uint8_t *signed_message, size_t signed_message_len) {
    RETURN_IF_ERROR(clear_length(signature_len));
    RETURN_IF_ERROR(clear_length(message_len));
    RETURN_IF_ERROR(check_has_signed_messages(scheme));
    if (message == NULL || is_missing(signed_message, signed_message_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    if (signed_message_len < MESSAGE_OFFSET) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    const tercel_params *params = tercel_params_of(scheme);
    const size_t tail_len = (size_t)signed_message[0] << 8 | signed_message[1];
    const size_t len = TERCEL_NONCE_BYTES + tail_len;
    if (tail_len == 0 || tail_len > signed_message_len - MESSAGE_OFFSET ||
        len > params->compressed_max) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    const uint8_t *tail = signed_message + signed_message_len - tail_len;
    uint8_t compressed[MAX_SIGNATURE_BYTES];
    decoded_signature decoded;
    compressed[0] =
        tail[0] ^ params->revision->signed_message_tag ^ params->revision->compressed_tag;
    memcpy(compressed + 1, signed_message + 2, TERCEL_NONCE_BYTES);
    memcpy(compressed + BODY_OFFSET, tail + 1, tail_len - 1);
    RETURN_IF_ERROR(decode(&decoded, scheme, compressed, len, TERCEL_FORM_COMPRESSED));
    RETURN_IF_ERROR(check_output(signature, signature_capacity, len));
    memcpy(signature, compressed, len);
    *signature_len = len;
    *message = signed_message + MESSAGE_OFFSET;
    *message_len = signed_message_len - MESSAGE_OFFSET - tail_len;
    return TERCEL_OK;
}

#endif
