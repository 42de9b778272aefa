/* A message on its way through SHAKE256, and the options that describe it. */
#ifndef TERCEL_SCHEME_MESSAGE_H
#define TERCEL_SCHEME_MESSAGE_H

#include "scheme/params.h"

struct tercel_message {
    tercel_shake sponge;
    tercel_input input;
    uint32_t len; /* saturates above every digest's length */
};

/* Checks the options of signing or of verification against the scheme. */
tercel_result tercel_check_options(const tercel_params *params, const tercel_options *options,
                                   bool signing);

/* Whether `len` bytes are a whole input of this kind. */
bool tercel_input_fits(tercel_input input, size_t len);

static inline void begin_message(tercel_message *message, const tercel_options *options) {
    tercel_shake_init(&message->sponge);
    message->input = options->input;
    message->len = 0;
}

/* Counts `len` more bytes, and returns the transfer that absorbs them. */
static inline tercel_transfer extend_message(tercel_message *message, const uint8_t *data,
                                             size_t len) {
    message->len = (uint32_t)min_size(message->len + min_size(len, 256), 256);
    return absorbing(&message->sponge, data, len);
}

#endif
