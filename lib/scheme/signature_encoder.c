/* Apart from the decoder, so that a verifier links nothing of it. */
#include "scheme/signature.h"

#include "ring/fields.h"

#ifndef TERCEL_NO_SIGN

uint32_t tercel_overflows_form(const tercel_backend *backend, const tercel_params *params,
                               const int16_t *s2, tercel_form form) {
    if (form == TERCEL_FORM_CT) {
        return 0;
    }
    uint32_t room = (uint32_t)(form_size(params, form) - body_offset(params));
    return (room - key_kernels_of(backend)->compressed_len(s2, degree_of(params))) >> 31;
}

size_t tercel_encode_signature(const tercel_backend *backend, const tercel_params *params,
                               uint8_t *out, const uint8_t *nonce, const int16_t *s2,
                               tercel_form form) {
    const size_t n = degree_of(params), offset = body_offset(params);
    out[0] = header_of(params, form);
    memcpy(out + 1, nonce, nonce_len_of(params));
    if (form == TERCEL_FORM_CT) {
        pack_fields(out + offset, s2, n, CT_FIELD_BITS, params->revision->order);
        return params->ct_len;
    }
    key_kernels_of(backend)->compress_vartime(out + offset, s2, n, params->revision->order);
    const size_t len = offset + key_kernels_of(backend)->compressed_len(s2, n);
    if (form == TERCEL_FORM_COMPRESSED) {
        return len;
    }
    memset(out + len, 0, params->padded_len - len);
    return params->padded_len;
}

#endif
