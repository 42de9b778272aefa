/* Go may not pass C a pointer to unpinned pointers, so these take keys and options by value. */
#ifndef TERCEL_GO_CALLS_H
#define TERCEL_GO_CALLS_H

#include <tercel/hazmat.h>

int tercelGoFill(uintptr_t reader, uint8_t *out, size_t len);

static inline int fill_from_go(void *reader, uint8_t *out, size_t len) {
    return tercelGoFill(*(uintptr_t *)reader, out, len);
}

static inline tercel_result go_derive(uint8_t *out, size_t out_len, tercel_private_key key,
                                      uint8_t *work, size_t work_len) {
    return tercel_derive_public_key(out, out_len, &key, work, work_len);
}

static inline tercel_result go_prepare_private(uint8_t *out, size_t out_len, tercel_private_key key,
                                               uint32_t engine, uint8_t *work, size_t work_len) {
    tercel_private_key prepared;
    return tercel_prepare_private_key_for(&prepared, out, out_len, &key, engine, work, work_len);
}

static inline tercel_result go_prepare_public(uint8_t *out, size_t out_len, tercel_public_key key) {
    tercel_public_key prepared;
    return tercel_prepare_public_key(&prepared, out, out_len, &key);
}

typedef struct {
    tercel_result result;
    size_t len;
} go_signed;

/* `reader` is a handle of an io.Reader, or 0 for the system's source. */
static inline go_signed go_sign(uint8_t *out, size_t capacity, tercel_private_key key,
                                const uint8_t *message, size_t message_len, tercel_options options,
                                uintptr_t reader, uint8_t *work, size_t work_len) {
    const tercel_random random = {fill_from_go, &reader};
    go_signed made;
    made.result = tercel_sign(out, capacity, &made.len, &key, message, message_len, &options,
                              reader != 0 ? &random : NULL, work, work_len);
    return made;
}

static inline tercel_result go_verify(const uint8_t *signature, size_t signature_len,
                                      tercel_public_key key, const uint8_t *message,
                                      size_t message_len, tercel_options options, uint8_t *work,
                                      size_t work_len) {
    return tercel_verify(signature, signature_len, &key, message, message_len, &options, work,
                         work_len);
}

/* A stream refers to its key's memory, which Go has pinned. */
static inline tercel_result go_sign_start(tercel_sign_stream *stream, tercel_private_key key,
                                          tercel_options options) {
    return tercel_sign_start(stream, &key, &options, NULL);
}

static inline tercel_result go_verify_start(tercel_verify_stream *stream, const uint8_t *signature,
                                            size_t signature_len, tercel_public_key key,
                                            tercel_options options) {
    return tercel_verify_start(stream, signature, signature_len, &key, &options);
}

#endif
