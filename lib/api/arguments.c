#include "api/arguments.h"

#include "scheme/message.h"
#include "scheme/private_key.h"
#include "scheme/public_key.h"

tercel_result tercel_open_public_key(const tercel_params **params, const tercel_public_key *key) {
    if (key == NULL || is_missing(key->data, key->len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    *params = tercel_params_of(key->scheme);
    return *params == NULL ? TERCEL_ERR_SCHEME : tercel_check_public_key(*params, key);
}

#ifndef TERCEL_VERIFY_ONLY
tercel_result tercel_open_private_key(const tercel_params **params, const tercel_private_key *key) {
    if (key == NULL || is_missing(key->data, key->len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    *params = tercel_params_of(key->scheme);
    return *params == NULL ? TERCEL_ERR_SCHEME : tercel_check_private_key(*params, key);
}
#endif

tercel_result tercel_open_options(const tercel_params *params, const tercel_options *options,
                                  bool signing) {
    if (options == NULL || is_missing(options->context, options->context_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    return tercel_check_options(params, options, signing);
}

tercel_result tercel_check_input(const tercel_options *options, const uint8_t *message,
                                 size_t len) {
    return is_missing(message, len)                  ? TERCEL_ERR_ARGUMENT
           : !tercel_input_fits(options->input, len) ? TERCEL_ERR_DIGEST_LENGTH
                                                     : TERCEL_OK;
}
