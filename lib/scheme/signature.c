#include "scheme/signature.h"

#include "arch/offload.h"
#include "ring/fields.h"

RUNS_ONCE bool tercel_parse_signature(const tercel_params *params, tercel_signature *signature,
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

/* PQClean sets no limit on a compressed signature's length, but the norm bound does: 11 bits for
 * each coefficient and at most 38 more, which is within compressed_max. */
/*@ wp:
    requires \valid_read(signature) && signature->len > 0;
    requires READABLE(signature->bytes, signature->len); */
RUNS_ONCE bool tercel_is_in_form(const tercel_signature *signature, tercel_form wanted) {
    switch (wanted) {
    case TERCEL_FORM_ANY: return true;
    case TERCEL_FORM_COMPRESSED_OR_PADDED: return signature->form != TERCEL_FORM_CT;
    /* A padded signature that needs no padding is compressed too. */
    case TERCEL_FORM_COMPRESSED:
        return signature->form != TERCEL_FORM_CT && signature->bytes[signature->len - 1] != 0;
    default: return signature->form == wanted;
    }
}

/*@ wp:
    requires \valid_read(backend) && backend->decompress_vartime == decompress_vartime;
    requires \valid_read(params) && \valid_read(params->revision);
    requires 0 < 1 << params->logn <= 1024 && \valid(s2 + (0 .. (1 << params->logn) - 1));
    requires \valid_read(signature) && signature->form != TERCEL_FORM_CT;
    requires signature->len > 1 + params->revision->nonce_len;
    requires READABLE(signature->bytes, signature->len); */
bool tercel_decode_signature(const tercel_backend *backend, const tercel_params *params,
                             int16_t *s2, const tercel_signature *signature) {
    const uint8_t *body = signature->bytes + body_offset(params);
    const size_t len = signature->len - body_offset(params), n = degree_of(params);
    if (signature->form == TERCEL_FORM_CT) {
        return unpack_signed(s2, body, n, CT_FIELD_BITS, params->revision->order) == 0;
    }
    const tercel_revision *revision = params->revision;
    size_t used;
    if (!OFFLOAD(decompress(&used, s2, n, body, len, revision->s2_limit, revision->order))) {
        used = backend->decompress_vartime(s2, n, body, len, revision->s2_limit, revision->order);
    }
    return only_padding_follows(signature->form, body, len, used);
}
