/* Checks that several entry points share. */
#ifndef TERCEL_API_ARGUMENTS_H
#define TERCEL_API_ARGUMENTS_H

#include "scheme/message.h"
#include "scheme/private_key.h"
#include "scheme/public_key.h"

#define RETURN_IF_ERROR(expression) \
    do { \
        const tercel_result failure = (expression); \
        if (failure != TERCEL_OK) { \
            return failure; \
        } \
    } while (0)

static inline bool is_missing(const void *buffer, size_t len) { return buffer == NULL && len > 0; }

static inline tercel_result clear_length(size_t *output_len) {
    if (output_len == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    *output_len = 0;
    return TERCEL_OK;
}

static inline tercel_result check_output(const void *buffer, size_t capacity, size_t needed) {
    return is_missing(buffer, capacity) ? TERCEL_ERR_ARGUMENT
           : capacity < needed          ? TERCEL_ERR_OUTPUT_SIZE
                                        : TERCEL_OK;
}

static inline tercel_result check_aligned(const void *memory, size_t len, size_t needed,
                                          tercel_result if_short) {
    return is_missing(memory, len)                     ? TERCEL_ERR_ARGUMENT
           : len < needed                              ? if_short
           : (uintptr_t)memory % TERCEL_ALIGNMENT != 0 ? TERCEL_ERR_ALIGNMENT
                                                       : TERCEL_OK;
}

static inline tercel_result check_work(const void *work, size_t len, size_t needed) {
    return check_aligned(work, len, needed, TERCEL_ERR_WORK_SIZE);
}

/* These find a key's scheme, and check all of the key that needs no decoding. */
static inline tercel_result open_public_key(const tercel_params **params,
                                            const tercel_public_key *key) {
    if (key == NULL || is_missing(key->data, key->len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    *params = tercel_params_of(key->scheme);
    return *params == NULL ? TERCEL_ERR_SCHEME : tercel_check_public_key(*params, key);
}

static inline tercel_result open_private_key(const tercel_params **params,
                                             const tercel_private_key *key) {
    if (key == NULL || is_missing(key->data, key->len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    *params = tercel_params_of(key->scheme);
    return *params == NULL ? TERCEL_ERR_SCHEME : tercel_check_private_key(*params, key);
}

static inline tercel_result open_options(const tercel_params *params, const tercel_options *options,
                                         uint32_t known_flags, bool any_form) {
    if (options == NULL || is_missing(options->context, options->context_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    return tercel_check_options(params, options, known_flags, any_form);
}

/* Checks a message that is given whole. */
static inline tercel_result check_input(const tercel_options *options, const uint8_t *message,
                                        size_t len) {
    return is_missing(message, len)                  ? TERCEL_ERR_ARGUMENT
           : !tercel_input_fits(options->input, len) ? TERCEL_ERR_DIGEST_LENGTH
                                                     : TERCEL_OK;
}

/* Makes one request of the caller's source, or of the system's. The bytes are secret. */
tercel_result tercel_draw_random(const tercel_random *random, uint8_t *out, size_t len);

#endif
