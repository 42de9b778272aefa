/* The host's half of SamplerZ, where the block's generator cannot do it: random bytes and base
 * samples, made while the block works.
 *
 * Trials are parsed at an 11-byte stride on the guess that none ties. A tie takes another byte and
 * shifts the rest, so only a few trials are sent ahead; the bytes themselves stay good, and are
 * generated far ahead whenever the block has enough to do. They and the trials are secret. The
 * block's status and the positions here show only which trials were accepted, and which tied. */
#ifndef TERCEL_HW_TRIAL_FEED_H
#define TERCEL_HW_TRIAL_FEED_H

#include "arch/available.h"

/* Whichever back end is in use, these are from one with a single lane. */
#ifdef TERCEL_HAVE_M4
#include "arch/m4/m4.h"
#elif defined(TERCEL_HAVE_PORTABLE)
#include "arch/portable/portable.h"
#else
#include "arch/softfloat/softfloat.h"
#endif

#include "base/bytes.h"
#include "driver/device.h"
#include "engine/base_sampler_impl.h"
#include "engine/generator.h"

enum {
    FEED_TRIALS_AHEAD = 64,
    FEED_BATCH = 16,                            /* trials sent between two looks at the status */
    FEED_RING_BYTES = 17 * CHACHA_BUFFER_BYTES, /* also 64 SHAKE256 blocks */
    /* What a tie may go back over: the trials in the block, and what ChaCha20's buffers skip. */
    FEED_BYTES_BEHIND = FEED_TRIALS_AHEAD * TRIAL_BYTES + 4 * DRAW_BYTES
};

/* Positions count bytes from the start of the stream. */
typedef struct {
    tercel_generator *generator;
    bool wide_draw;
    uint32_t chunk_bytes;      /* generated at a time */
    uint32_t span, last_start; /* a trial starts no later than this in each span of bytes */
    uint32_t generated, parsed;
    uint32_t sure_to_need;  /* generating beyond this may be wasted */
    uint32_t tied, depth;   /* where the latest trial that tied starts, and on how many bytes */
    uint32_t resumed, sent; /* where that trial ends, and how many have been sent since */
    /* A ring, followed by a copy of its beginning, so that no trial wraps around. */
    _Alignas(8) uint8_t bytes[FEED_RING_BYTES + TRIAL_BYTES];
} MAY_ALIAS trial_feed;

/* For a generator that nothing has read yet. */
static void start_feed(trial_feed *feed, tercel_generator *generator, bool wide_draw,
                       uint32_t samples) {
    const bool chacha = generator->streams == NULL;
    feed->generator = generator;
    feed->wide_draw = wide_draw;
    feed->chunk_bytes = chacha ? CHACHA_BUFFER_BYTES : SHAKE_RATE;
    feed->span = chacha ? CHACHA_BUFFER_BYTES : FEED_RING_BYTES;
    feed->last_start = feed->span - (chacha ? DRAW_BYTES : 1);
    feed->tied = feed->depth = feed->sent = 0;
    /* Counting the bytes that the nonce took makes every later chunk one whole block. */
    feed->generated = chacha ? 0 : generator->streams->position % SHAKE_RATE;
    feed->parsed = feed->resumed = feed->generated;
    feed->sure_to_need = samples * 13 / 8 * TRIAL_BYTES; /* a sample takes about 1.73 trials */
}

static uint8_t *byte_at(trial_feed *feed, uint32_t position) {
    return feed->bytes + position % FEED_RING_BYTES;
}

static void generate_chunk(trial_feed *feed) {
    tercel_generator *generator = feed->generator;
    uint8_t *chunk = byte_at(feed, feed->generated);
    const uint32_t len = feed->chunk_bytes - feed->generated % feed->chunk_bytes;
    if (generator->streams == NULL) {
        key_kernels_of(generator->backend)->chacha(chunk, generator->chacha_key);
    } else if (generator->stream_count == 1 && generator->ahead_len == 0) {
        tercel_shake_squeeze(generator->backend, generator->streams, chunk, len);
    } else {
        tercel_generator_squeeze(generator, chunk, len);
    }
    if (chunk == feed->bytes) {
        memcpy(chunk + FEED_RING_BYTES, chunk, TRIAL_BYTES);
    }
    feed->generated += len;
}

static bool may_generate_ahead(const trial_feed *feed) {
    return feed->generated < feed->sure_to_need &&
           feed->generated + feed->chunk_bytes + FEED_BYTES_BEHIND <=
               feed->parsed + FEED_RING_BYTES;
}

/* TRIAL's value, less the Bernoulli byte and the depth. */
FORCE_INLINE uint32_t draw_fields(const uint8_t *draw, bool wide_draw) {
    const vw words[3] = {load_le32(draw), load_le32(draw + 4), draw[8] | (uint32_t)draw[9] << 8};
    const uint32_t sign = (wide_draw ? draw[0] : draw[9]) & 1U;
    return base_sample(words, wide_draw) << TERCEL_HW_TRIAL_Z0_SHIFT |
           sign << TERCEL_HW_TRIAL_SIGN_SHIFT;
}

/* send_pairs.S */
void tercel_hw_send_pairs_72(const uint8_t *trials, const uint8_t *end, volatile uint32_t *to);
void tercel_hw_send_pairs_79(const uint8_t *trials, const uint8_t *end, volatile uint32_t *to);

static void send_trials(const uint8_t *trial, uint32_t count, bool wide_draw) {
#if defined(TERCEL_HAVE_M4) && defined(TERCEL_ACCELERATOR_BASE)
    if (count % 2 == 0) {
        (wide_draw ? tercel_hw_send_pairs_79 : tercel_hw_send_pairs_72)(
            trial, trial + count * TRIAL_BYTES, tercel_hw_at(TERCEL_HW_TRIAL));
        return;
    }
#endif
    for (const uint8_t *end = trial + count * TRIAL_BYTES; trial != end; trial += TRIAL_BYTES) {
        tercel_hw_write(TERCEL_HW_TRIAL, draw_fields(trial, wide_draw) | trial[DRAW_BYTES]);
    }
}

/* Moves a position on to where a trial may start, and returns how many follow without a gap. */
static uint32_t run_of_trials(const trial_feed *feed, uint32_t *position) {
    uint32_t offset = *position % feed->span;
    if (offset > feed->last_start) {
        *position += feed->span - offset;
        offset = 0;
    }
    return (feed->last_start - offset) / TRIAL_BYTES + 1;
}

/* Sends up to FEED_BATCH trials: an even number, if there is a choice. */
static void send_batch(trial_feed *feed) {
    const size_t most = min_size(FEED_BATCH, run_of_trials(feed, &feed->parsed));
    while (feed->generated < feed->parsed + 2 * TRIAL_BYTES) {
        generate_chunk(feed);
    }
    uint32_t count = (uint32_t)min_size(most, (feed->generated - feed->parsed) / TRIAL_BYTES);
    count -= count > 1 ? count % 2 : 0;
    send_trials(byte_at(feed, feed->parsed), count, feed->wide_draw);
    feed->parsed += count * TRIAL_BYTES;
    feed->sent += count;
}

/* Where the trial starts that has `index` others between it and `position`. */
static uint32_t start_of_trial(const trial_feed *feed, uint32_t position, uint32_t index) {
    for (uint32_t run; index >= (run = run_of_trials(feed, &position)); index -= run) {
        position += run * TRIAL_BYTES;
    }
    return position + index * TRIAL_BYTES;
}

/* The oldest trial in the block tied. Sends it again with its next byte, and parses on behind. */
static void break_tie(trial_feed *feed) {
    const uint32_t waiting = tercel_hw_read(TERCEL_HW_RANDOM_COUNT);
    if (waiting <= feed->sent) { /* otherwise the same trial has tied again */
        feed->tied = start_of_trial(feed, feed->resumed, feed->sent - waiting);
        feed->depth = 0;
    }
    feed->depth++;
    feed->sent = 0;
    feed->resumed = feed->parsed = feed->tied + TRIAL_BYTES + feed->depth;
    if (feed->generated < feed->parsed) {
        generate_chunk(feed);
    }
    tercel_hw_write(TERCEL_HW_CONTROL, TERCEL_HW_CONTROL_DISCARD_TRIALS);
    tercel_hw_write(TERCEL_HW_TRIAL, draw_fields(byte_at(feed, feed->tied), feed->wide_draw) |
                                         *byte_at(feed, feed->parsed - 1) |
                                         feed->depth << TERCEL_HW_TRIAL_DEPTH_SHIFT);
}

/* Does the most urgent thing for a busy block. */
static void tend_feed(trial_feed *feed, uint32_t status) {
    if (status & TERCEL_HW_STATUS_TIE) {
        break_tie(feed);
    } else if (tercel_hw_read(TERCEL_HW_RANDOM_COUNT) <= FEED_TRIALS_AHEAD - FEED_BATCH) {
        send_batch(feed);
    } else if (may_generate_ahead(feed)) {
        generate_chunk(feed);
    }
}

/* Feeds the block until none of these bits is set in STATUS. False on a time-out. */
static bool feed_while(trial_feed *feed, uint32_t bits) {
    for (uint32_t polls = tercel_hw_poll_limit(); polls > 0; polls--) {
        const uint32_t status = tercel_hw_read(TERCEL_HW_STATUS);
        if ((status & bits) == 0) {
            return true;
        }
        tend_feed(feed, status);
    }
    return false;
}

/* Returns ERROR once the queue has drained, or TERCEL_HW_TIMED_OUT. */
static uint32_t feed_until_idle(trial_feed *feed) {
    return feed_while(feed, TERCEL_HW_STATUS_BUSY) ? tercel_hw_read(TERCEL_HW_ERROR)
                                                   : TERCEL_HW_TIMED_OUT;
}

#endif
