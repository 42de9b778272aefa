#include "scheme/signature.h"

#include "math/fields.h"

#define CT_FIELD_BITS 12

static uint8_t header_of(const tercel_params *params, tercel_form form) {
    const tercel_revision *revision = params->revision;
    return (uint8_t)((form == TERCEL_FORM_CT ? revision->ct_tag : revision->compressed_tag) +
                     params->rules.logn);
}

static size_t body_offset(const tercel_params *params) { return 1 + nonce_len_of(params); }

bool tercel_parse_signature(const tercel_params *params, tercel_signature *signature,
                            const uint8_t *bytes, size_t len, tercel_form form) {
    if (len <= body_offset(params)) {
        return false;
    }
    if (form == TERCEL_FORM_ANY) {
        form = bytes[0] != header_of(params, TERCEL_FORM_COMPRESSED) ? TERCEL_FORM_CT
               : len == params->padded_len                           ? TERCEL_FORM_PADDED
                                                                     : TERCEL_FORM_COMPRESSED;
    }
    *signature = (tercel_signature){bytes, len, form};
    const size_t size = form_size(params, form);
    return bytes[0] == header_of(params, form) &&
           (form == TERCEL_FORM_COMPRESSED ? len <= size : len == size);
}

bool tercel_decode_signature(const tercel_backend *backend, const tercel_params *params,
                             int16_t *s2, const tercel_signature *signature) {
    const uint8_t *body = signature->bytes + body_offset(params);
    const size_t len = signature->len - body_offset(params), n = degree_of(params);
    if (signature->form == TERCEL_FORM_CT) {
        return unpack_signed(s2, body, n, CT_FIELD_BITS, MSB_FIRST) == 0;
    }
    const tercel_revision *revision = params->revision;
    size_t used =
        backend->decompress_vartime(s2, n, body, len, revision->s2_limit, revision->order);
    if (used == 0 || (signature->form == TERCEL_FORM_COMPRESSED && used != len)) {
        return false;
    }
    uint8_t padding = 0;
    for (size_t i = used; i < len; i++) {
        padding |= body[i];
    }
    return padding == 0;
}

#ifndef TERCEL_NO_SIGN

uint32_t tercel_overflows_form(const tercel_backend *backend, const tercel_params *params,
                               const int16_t *s2, tercel_form form) {
    if (form == TERCEL_FORM_CT) {
        return 0;
    }
    uint32_t room = (uint32_t)(form_size(params, form) - body_offset(params));
    return (room - backend->compressed_len(s2, degree_of(params))) >> 31;
}

size_t tercel_encode_signature(const tercel_backend *backend, const tercel_params *params,
                               uint8_t *out, const uint8_t *nonce, const int16_t *s2,
                               tercel_form form) {
    const size_t n = degree_of(params), offset = body_offset(params);
    out[0] = header_of(params, form);
    memcpy(out + 1, nonce, nonce_len_of(params));
    if (form == TERCEL_FORM_CT) {
        pack_fields(out + offset, s2, n, CT_FIELD_BITS, MSB_FIRST);
        return params->ct_len;
    }
    backend->compress_vartime(out + offset, s2, n, params->revision->order);
    const size_t len = offset + backend->compressed_len(s2, n);
    if (form == TERCEL_FORM_COMPRESSED) {
        return len;
    }
    memset(out + len, 0, params->padded_len - len);
    return params->padded_len;
}

#endif
