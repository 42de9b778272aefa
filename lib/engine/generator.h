/* The sampler's source of bytes: Falcon's ChaCha20 generator, or SHAKE256 streams. Its bytes are
 * secret; how many have been read is not. */
#ifndef TERCEL_ENGINE_GENERATOR_H
#define TERCEL_ENGINE_GENERATOR_H

#include "hash/shake.h"

#define WINDOW_TRIALS 48 /* the most trials between two refills */
#define CHACHA_AHEAD_BYTES ((size_t)2 * CHACHA_BUFFER_BYTES)

typedef struct {
    /* buffer[position] to buffer[end - 1] are unread. The slack is for whole-vector loads. */
    uint8_t buffer[2 * CHACHA_BUFFER_BYTES + 16 * TRIAL_BYTES];
    size_t position, end;
    const tercel_backend *backend;
    bool plain; /* tells the sampler not to speculate */

    uint8_t chacha_key[CHACHA_KEY_BYTES];

    /* NULL for ChaCha20. Otherwise the bytes are `ahead`, then a block of each stream in turn. */
    tercel_shake *streams;
    size_t stream_count, current_stream;

    /* Bytes that were generated early. With ChaCha20, NULL or CHACHA_AHEAD_BYTES to keep them in.
     */
    uint8_t *ahead;
    size_t ahead_len;
} tercel_generator;

/* Starts ChaCha20 on the key that is already in chacha_key. */
void tercel_generator_start_chacha(tercel_generator *generator, const tercel_backend *backend);

/* Starts reading `count` streams, the first from its current position. */
void tercel_generator_start_shake(tercel_generator *generator, const tercel_backend *backend,
                                  tercel_shake streams[], size_t count);

/* Writes the streams' next bytes to out[0] to out[end - 1], bypassing the buffer. */
void tercel_generator_squeeze(tercel_generator *generator, uint8_t *out, size_t end);

/* For when too few bytes are unread. ChaCha20 drops those, and SHAKE256 keeps them. */
void tercel_generator_refill(tercel_generator *generator);

/* The next `len` bytes of a trial, without consuming them. */
FORCE_INLINE const uint8_t *generator_peek(tercel_generator *generator, size_t len) {
    if (UNLIKELY(generator->end - generator->position < len)) {
        tercel_generator_refill(generator);
    }
    return generator->buffer + generator->position;
}

/* The same, for parsing ahead. ChaCha20 must leave a trial that straddles its refill. */
FORCE_INLINE const uint8_t *generator_peek_trials(tercel_generator *generator) {
    return generator_peek(generator, generator->streams == NULL ? DRAW_BYTES : TRIAL_BYTES);
}

FORCE_INLINE const uint8_t *generator_read(tercel_generator *generator, size_t len) {
    const uint8_t *bytes = generator_peek(generator, len);
    generator->position += len;
    return bytes;
}

#endif
