/* SamplerZ's random bytes, where the block's generator cannot make them. The host makes them while
 * the block works, and keeps those that the block has no room for yet.
 *
 * The bytes are secret. The block's room, and so everything here, depends only on how many trials
 * it has made. */
#ifndef TERCEL_HW_STREAM_FEED_H
#define TERCEL_HW_STREAM_FEED_H

#include "driver/device.h"
#include "sampler/generator.h"

enum {
    FEED_RING_BYTES = 8192,
    FEED_LEAST_ROOM = 128 /* that is worth filling */
};

typedef struct {
    tercel_generator *generator;
    size_t chunk_len, ring_len; /* generated at a time; the whole chunks that the ring holds */
    size_t generated, sent;     /* bytes from the start of the stream */
    _Alignas(8) uint8_t ring[FEED_RING_BYTES];
} MAY_ALIAS stream_feed;

/* STREAM_START's value for the generator's kind of stream. */
static uint32_t stream_settings(const tercel_generator *generator, bool wide_draw) {
    return (generator->streams != NULL ? TERCEL_HW_STREAM_START_SHAKE : 0) |
           (wide_draw ? TERCEL_HW_STREAM_START_WIDE_DRAW : 0);
}

/* For a generator that nothing has read yet. */
static void start_feed(stream_feed *feed, tercel_generator *generator) {
    feed->generator = generator;
    const size_t buffers = key_kernels_of(generator->backend)->chacha_buffers;
    feed->chunk_len = generator->streams == NULL ? buffers * CHACHA_BUFFER_BYTES : SHAKE_RATE;
    feed->ring_len = FEED_RING_BYTES / feed->chunk_len * feed->chunk_len;
    feed->generated = feed->sent = 0;
}

static void generate_if_there_is_room(stream_feed *feed) {
    tercel_generator *generator = feed->generator;
    const size_t len = feed->chunk_len;
    if (feed->generated - feed->sent + len > feed->ring_len) {
        return;
    }
    uint8_t *chunk = feed->ring + feed->generated % feed->ring_len;
    if (generator->streams == NULL) {
        key_kernels_of(generator->backend)->chacha(chunk, generator->chacha_key);
    } else {
        tercel_generator_squeeze(generator, chunk, len);
    }
    feed->generated += len;
}

static void tend_feed(stream_feed *feed) {
    const size_t room = 4 * (size_t)tercel_hw_read(TERCEL_HW_STREAM_ROOM);
    if (room < FEED_LEAST_ROOM || feed->sent == feed->generated) {
        generate_if_there_is_room(feed);
        return;
    }
    const size_t start = feed->sent % feed->ring_len;
    const size_t len =
        min_size(min_size(room, feed->generated - feed->sent), feed->ring_len - start);
    tercel_hw_put_stream(feed->ring + start, len);
    feed->sent += len;
}

/* Feeds the block until none of these bits is set in STATUS. False on a time-out. */
static bool feed_while(stream_feed *feed, uint32_t bits) {
    for (uint32_t polls = tercel_hw_poll_limit(); polls > 0; polls--) {
        if ((tercel_hw_read(TERCEL_HW_STATUS) & bits) == 0) {
            return true;
        }
        tend_feed(feed);
    }
    return false;
}

/* Returns ERROR once the queue has drained, or TERCEL_HW_TIMED_OUT. */
static uint32_t feed_until_idle(stream_feed *feed) {
    return feed_while(feed, TERCEL_HW_STATUS_BUSY) ? tercel_hw_read(TERCEL_HW_ERROR)
                                                   : TERCEL_HW_TIMED_OUT;
}

#endif
