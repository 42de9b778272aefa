/* The options that describe a message, and its length. */
#ifndef TERCEL_SCHEME_MESSAGE_H
#define TERCEL_SCHEME_MESSAGE_H

#include "scheme/params.h"

/* Checks options against the scheme. Verification knows no flags, and may take any form. */
tercel_result tercel_check_options(const tercel_params *params, const tercel_options *options,
                                   uint32_t known_flags, bool any_form);

/* Whether `len` bytes are a whole input of this kind. */
bool tercel_input_fits(tercel_input input, size_t len);

/* Counts `len` more bytes, and returns the transfer that absorbs them. */
static inline tercel_transfer extend_message(tercel_message *message, const uint8_t *data,
                                             size_t len) {
    message->len = (uint32_t)min_size(message->len + min_size(len, 256), 256);
    return absorbing(&message->sponge, data, len);
}

#endif
