#include "scheme/message.h"

/* 0 for a plain message, and for an unknown kind. */
static size_t digest_len(tercel_input input) {
    switch (input) {
    case TERCEL_INPUT_SHA_256:
    case TERCEL_INPUT_SHA_512_256:
    case TERCEL_INPUT_SHA3_256:
    case TERCEL_INPUT_SHAKE128: return 32;
    case TERCEL_INPUT_SHA_384:
    case TERCEL_INPUT_SHA3_384: return 48;
    case TERCEL_INPUT_SHA_512:
    case TERCEL_INPUT_SHA3_512:
    case TERCEL_INPUT_SHAKE256:
    case TERCEL_INPUT_MU: return 64;
    default: return 0;
    }
}

bool tercel_input_fits(tercel_input input, size_t len) {
    return input == TERCEL_INPUT_MESSAGE || len == digest_len(input);
}

tercel_result tercel_check_options(const tercel_params *params, const tercel_options *options,
                                   uint32_t known_flags, bool any_form) {
    const bool names_several =
        options->form == TERCEL_FORM_ANY || options->form == TERCEL_FORM_COMPRESSED_OR_PADDED;
    if (form_size(params, options->form) == 0 && !(any_form && names_several)) {
        return TERCEL_ERR_FORM;
    }
    const bool plain = options->input == TERCEL_INPUT_MESSAGE;
    const bool has_context = options->context_len > 0;
    if ((options->flags & ~known_flags) != 0 || (!plain && digest_len(options->input) == 0) ||
        (params->key_hash_len == 0 && (!plain || has_context)) ||
        (options->input == TERCEL_INPUT_MU && has_context)) {
        return TERCEL_ERR_OPTION;
    }
    return options->context_len > TERCEL_CONTEXT_MAX_BYTES ? TERCEL_ERR_CONTEXT_LENGTH : TERCEL_OK;
}
