/* The sampler's source of bytes: Falcon's ChaCha20 generator, or SHAKE256 streams. Its bytes are
 * secret; how many have been read is not. */
#ifndef TERCEL_SAMPLER_GENERATOR_H
#define TERCEL_SAMPLER_GENERATOR_H

#include "hash/shake.h"

#define WINDOW_BYTES ((size_t)46 * TRIAL_BYTES) /* see sampler/window_impl.h */
#define CHACHA_AHEAD_BYTES ((size_t)2 * CHACHA_BUFFER_BYTES)

/* SHAKE256's windows overlap. The buffer has one, and then a copy of its overlap with the next. */
#define SHAKE_WINDOW_BYTES 576
#define OVERLAP_BYTES (SHAKE_WINDOW_BYTES - WINDOW_BYTES)

/* ChaCha20 may write two buffers, of which the last is read in whole vectors. */
#ifdef TERCEL_MICROCONTROLLER
#define GENERATOR_BUFFER_BYTES ROUND_UP(SHAKE_WINDOW_BYTES + OVERLAP_BYTES, 8)
#else
#define GENERATOR_BUFFER_BYTES (2 * CHACHA_BUFFER_BYTES + 32)
#endif

typedef struct {
    uint8_t buffer[GENERATOR_BUFFER_BYTES]; /* from `position` to `end` - 1 is unread */
    size_t position, end;
    const tercel_backend *backend;
    bool plain; /* tells the sampler to judge every trial exactly */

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

/* Fills the buffer with SHAKE256's first window, or with the one WINDOW_BYTES after the last. */
void tercel_generator_slide(tercel_generator *generator);

FORCE_INLINE const uint8_t *generator_read(tercel_generator *generator, size_t len) {
    if (generator->end - generator->position < len) {
        tercel_generator_refill(generator);
    }
    generator->position += len;
    return generator->buffer + generator->position - len;
}

#endif
