#include "sampler/generator.h"

#ifndef TERCEL_NO_SIGN

#include "base/progress.h"
#include "base/secret.h"

void tercel_generator_start_shake(tercel_generator *generator, const tercel_backend *backend,
                                  tercel_shake streams[], size_t count) {
    generator->position = generator->end = 0;
    generator->backend = backend;
    generator->streams = streams;
    generator->stream_count = count;
    generator->current_stream = 0;
    generator->ahead = NULL;
    generator->ahead_len = 0;
}

void tercel_generator_start_chacha(tercel_generator *generator, const tercel_backend *backend) {
    tercel_generator_start_shake(generator, backend, NULL, 0);
}

static void next_chacha_buffers(tercel_generator *generator) {
    const tercel_key_kernels *kernels = key_kernels_of(generator->backend);
    if (MAX_WAYS == 1 || generator->ahead == NULL || kernels->chacha_twice == NULL) {
        kernels->chacha(generator->buffer, generator->chacha_key);
    } else if (generator->ahead_len == 0) {
        kernels->chacha_twice(generator->buffer, generator->ahead, generator->chacha_key);
        generator->ahead_len = kernels->chacha_buffers * CHACHA_BUFFER_BYTES;
    } else {
        memcpy(generator->buffer, generator->ahead, generator->ahead_len);
        generator->ahead_len = 0;
    }
}

static void refill_from_chacha(tercel_generator *generator) {
    if (generator->end == CHACHA_BUFFER_BYTES &&
        key_kernels_of(generator->backend)->chacha_buffers == 2) {
        generator->position = CHACHA_BUFFER_BYTES;
    } else {
        next_chacha_buffers(generator);
        generator->position = 0;
    }
    generator->end = generator->position + CHACHA_BUFFER_BYTES;
    TERCEL_OBSERVE(TERCEL_EVENT_GENERATED, generator->buffer + generator->position,
                   CHACHA_BUFFER_BYTES);
}

static tercel_shake *stream_with_bytes(tercel_generator *generator) {
    if (generator->streams[generator->current_stream].position == SHAKE_RATE &&
        ++generator->current_stream == generator->stream_count) {
        tercel_shake_permute_array(generator->backend, generator->streams, generator->stream_count);
        generator->current_stream = 0;
    }
    return &generator->streams[generator->current_stream];
}

void tercel_generator_squeeze(tercel_generator *generator, uint8_t *out, size_t end) {
    size_t filled = 0;
    if (generator->ahead_len > 0) {
        size_t len = min_size(end, generator->ahead_len);
        memcpy(out, generator->ahead, len);
        generator->ahead += len;
        generator->ahead_len -= len;
        filled += len;
    }
    while (filled < end) {
        tercel_shake *stream = stream_with_bytes(generator);
        size_t len = min_size(end - filled, SHAKE_RATE - stream->position);
        tercel_shake_squeeze(generator->backend, stream, out + filled, len);
        filled += len;
    }
}

static void refill_from_shake(tercel_generator *generator) {
    const size_t end = WINDOW_BYTES;
    size_t kept = 0;
    for (size_t i = generator->position; i < generator->end; i++) {
        generator->buffer[kept++] = generator->buffer[i];
    }
    tercel_generator_squeeze(generator, generator->buffer + kept, end - kept);
    TERCEL_OBSERVE(TERCEL_EVENT_GENERATED, generator->buffer + kept, end - kept);
    generator->position = 0;
    generator->end = end;
}

void tercel_generator_slide(tercel_generator *generator) {
    uint8_t *buffer = generator->buffer, *overlap = buffer + SHAKE_WINDOW_BYTES;
    const size_t kept = generator->end == 0 ? 0 : OVERLAP_BYTES;
    REPORT_PROGRESS();
    memcpy(buffer, overlap, kept);
    tercel_generator_squeeze(generator, buffer + kept, SHAKE_WINDOW_BYTES - kept);
    TERCEL_OBSERVE(TERCEL_EVENT_GENERATED, buffer + kept, SHAKE_WINDOW_BYTES - kept);
    memcpy(overlap, buffer + WINDOW_BYTES, OVERLAP_BYTES);
    generator->position = 0;
    generator->end = SHAKE_WINDOW_BYTES;
}

void tercel_generator_refill(tercel_generator *generator) {
    REPORT_PROGRESS();
    if (generator->streams == NULL) {
        refill_from_chacha(generator);
    } else {
        refill_from_shake(generator);
    }
}

#endif
