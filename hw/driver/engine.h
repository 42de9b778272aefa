/* The accelerator as an engine of the library. device.c compiles this.
 *
 * The block rebuilds the tree in less time than the host would need to send it, so no tree is ever
 * stored: an expanded key is the basis itself. */
#ifndef TERCEL_HW_ENGINE_H
#define TERCEL_HW_ENGINE_H

#include "base/secret.h"
#include "driver/stream_feed.h"
#include "engine/engine.h"

#define DRIVER_SCRATCH_BYTES ROUND_UP(sizeof(stream_feed), 64)

/* Where polynomials go in the block's RAM, in multiples of n words. GRAM and TARGET work in place,
 * and leave their results where SAMPLE_TREE takes them. */
enum { B11_AT = 2, B10_AT = 3, POINT_AT = 4, T1_AT = 5, B00_AT = 6, B01_AT = 7 };

/* With a feed, any wait for room in the queue is spent on that. False on a time-out. */
static bool submit_feeding(const tercel_hw_command *command, const tercel_sampling_rules *rules,
                           stream_feed *feed) {
    return (feed == NULL || feed_while(feed, TERCEL_HW_STATUS_QUEUE_FULL)) &&
           tercel_hw_submit(command, rules->logn,
                            (rules->real_diagonal ? TERCEL_HW_FUNCTION_FN_DSA : 0) |
                                (rules->logn == 10 ? TERCEL_HW_FUNCTION_DEGREE_1024 : 0));
}

/* Whether the block can make this generator's bytes: ChaCha20, or one SHAKE256 stream. */
static bool block_can_run(const tercel_generator *generator) {
    return (tercel_hw_units() & TERCEL_HW_INTEGER_UNIT) != 0 && generator->stream_count <= 1 &&
           generator->ahead_len == 0;
}

/* For a generator that nothing has read yet. Returns what STREAM_START then needs. */
static uint32_t send_seed(const tercel_generator *generator) {
    if (generator->streams == NULL) {
        tercel_hw_put_sponge(generator->chacha_key, CHACHA_KEY_BYTES);
        return TERCEL_HW_STREAM_START_FROM_SPONGE;
    }
    tercel_hw_put_sponge(generator->streams->state, sizeof generator->streams->state);
    return TERCEL_HW_STREAM_START_FROM_SPONGE | (uint32_t)generator->streams->position;
}

/* Uploads the basis and the point, and queues the whole computation. Its random bytes come from the
 * feed, or from the block's generator with that seed, or with neither from the caller. */
static bool start_sampling(const tercel_basis *basis, const int16_t *c,
                           const tercel_sampling_rules *rules, stream_feed *feed,
                           const tercel_generator *seed) {
    const unsigned logn = rules->logn;
    const uint32_t n = 1U << logn, small = n / 8;
    if ((tercel_hw_units() & TERCEL_HW_FLOAT_UNIT) == 0 || !tercel_hw_begin()) {
        return false;
    }
    const tercel_generator *source = feed != NULL ? feed->generator : seed;
    tercel_hw_write(TERCEL_HW_STREAM_START,
                    (source != NULL ? stream_settings(source, rules->wide_draw) : 0) |
                        (seed != NULL ? send_seed(seed) : 0));
    tercel_hw_put_cosines(logn);
    tercel_hw_put(0 * small, basis->g, n);
    tercel_hw_put(1 * small, basis->f, n);
    tercel_hw_put(2 * small, basis->G, n);
    tercel_hw_put(3 * small, basis->F, n);
    tercel_hw_put(4 * small, c, n * sizeof *c);

    const uint32_t b00 = B00_AT * n, b01 = B01_AT * n, b10 = B10_AT * n, b11 = B11_AT * n;
    const uint32_t point = POINT_AT * n;
    const tercel_hw_command commands[] = {
        {TERCEL_HW_SMALL_TO_FLOAT, .a = 0 * small, .d = b00},
        {TERCEL_HW_SMALL_TO_FLOAT, .a = 1 * small, .d = b01},
        {TERCEL_HW_SMALL_TO_FLOAT, .a = 2 * small, .d = b10},
        {TERCEL_HW_SMALL_TO_FLOAT, .a = 3 * small, .d = b11},
        {TERCEL_HW_SHORT_TO_FLOAT, .a = 4 * small, .d = point},
        {TERCEL_HW_FFT, .a = b00, .d = b00},
        {TERCEL_HW_FFT_NEGATED, .a = b01, .d = b01},
        {TERCEL_HW_FFT, .a = b10, .d = b10},
        {TERCEL_HW_FFT_NEGATED, .a = b11, .d = b11},
        {TERCEL_HW_FFT, .a = point, .d = point},
        {TERCEL_HW_TARGET, point, T1_AT * n, b01, b11},
        {TERCEL_HW_GRAM, b00, b01, b10, b11},
        {.function = TERCEL_HW_SAMPLE_TREE},
    };
    bool queued = true;
    for (size_t i = 0; queued && i < COUNT_OF(commands); i++) {
        queued = submit_feeding(&commands[i], rules, feed);
    }
    return queued;
}

/* Returns false if `error` says that the key is at fault. A block with the integer unit has more to
 * do, and is zeroized when the library's call ends. */
static bool end_sampling(uint32_t error) {
    const unsigned units = tercel_hw_units();
    if (error == 0 && (units & TERCEL_HW_INTEGER_UNIT) != 0) {
        tercel_hw_zeroize_later();
    } else if (units != 0) {
        tercel_hw_zeroize();
    }
    return (error & (TERCEL_HW_ERROR_BAD_KEY | TERCEL_HW_ERROR_OUT_OF_RANGE)) == 0;
}

/* If the block is missing or fails, z is zero, which the caller's norm test reports as a fault. */
static bool sample_rebuilding(tercel_sampling *item, const tercel_basis *basis,
                              const tercel_sampling_rules *rules, void *scratch) {
    tercel_generator *generator = item->generator;
    const int16_t *c = item->point;
    int16_t *z = item->vector;
    const size_t n = (size_t)1 << rules->logn;
    uint32_t error = TERCEL_HW_TIMED_OUT;
    if (!block_can_run(generator)) {
        stream_feed *feed = scratch;
        start_feed(feed, generator);
        if (start_sampling(basis, c, rules, feed, NULL)) {
            error = feed_until_idle(feed);
        }
    } else if (start_sampling(basis, c, rules, NULL, generator)) {
        error = tercel_hw_finish();
    }
    if (error == 0) {
        tercel_hw_get(z, TERCEL_HW_SAMPLES_BASE, n * sizeof *z);
        tercel_hw_get(z + n, TERCEL_HW_SAMPLES_BASE + TERCEL_HW_SAMPLES_WORDS / 2, n * sizeof *z);
    } else {
        memset(z, 0, 2 * n * sizeof *z);
    }
    return end_sampling(error);
}

static void sample_each(tercel_sampling *const items[], size_t count,
                        const tercel_sampling_rules *rules, void *scratch) {
    for (size_t i = 0; i < count; i++) {
        const tercel_basis basis = basis_in(items[i]->expanded, (size_t)1 << rules->logn);
        sample_rebuilding(items[i], &basis, rules, scratch);
    }
}

/* Bytes of 0xA4 draw z = 0, and around a centre of 0 BerExp accepts every byte below 0xB3, which is
 * sigma_min / sigma_max. So the time is the same for every key. */
static uint32_t accept_every_trial(void) {
    for (uint32_t polls = tercel_hw_poll_limit(); polls > 0; polls--) {
        const uint32_t status = tercel_hw_read(TERCEL_HW_STATUS);
        if ((status & TERCEL_HW_STATUS_BUSY) == 0) {
            return tercel_hw_read(TERCEL_HW_ERROR);
        }
        for (uint32_t room = tercel_hw_read(TERCEL_HW_STREAM_ROOM); room > 0; room--) {
            tercel_hw_write(TERCEL_HW_STREAM, 0xA4A4A4A4U);
        }
    }
    return TERCEL_HW_TIMED_OUT;
}

/* Checks every leaf by sampling around zero. If the block fails, signing will report the fault. */
static bool expand_key(void *expanded, const tercel_basis *basis,
                       const tercel_sampling_rules *rules, void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    const int8_t *const parts[] = {basis->f, basis->g, basis->F, basis->G};
    const int16_t *zeros = memset(scratch, 0, n * sizeof *zeros);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        memcpy((int8_t *)expanded + i * n, parts[i], n);
    }
    return end_sampling(start_sampling(basis, zeros, rules, NULL, NULL) ? accept_every_trial()
                                                                        : TERCEL_HW_TIMED_OUT);
}

#endif
