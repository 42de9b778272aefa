/* The accelerator as an engine of the library, which device.c compiles. Include this after the
 * manifest of a back end with one 32-bit lane, on a little-endian CPU.
 *
 * The block rebuilds the tree in less time than the host needs for the random bytes, so no tree is
 * ever stored: an expanded key is the basis itself. */
#ifndef TERCEL_HW_ENGINE_H
#define TERCEL_HW_ENGINE_H

#include "base/secret.h"
#include "driver/trial_feed.h"
#include "engine/engine.h"

_Static_assert(VW_LANES == 1 && HOST_IS_LITTLE_ENDIAN, "what the driver assumes");
_Static_assert(sizeof(trial_feed) <= SAMPLE_SCRATCH_BYTES(9) - 16 * 512,
               "the scratch holds it, behind the part that the caller keeps");

/* Where polynomials go in the block's RAM, in multiples of n words. GRAM and TARGET work in place,
 * and leave their results where SAMPLE_TREE takes them. */
enum { B11_AT = 2, B10_AT = 3, POINT_AT = 4, T1_AT = 5, B00_AT = 6, B01_AT = 7 };

/* With a feed, any wait for room in the queue is spent on that. */
static void submit_feeding(const tercel_hw_command *command, const tercel_sampling_rules *rules,
                           trial_feed *feed) {
    while (feed != NULL && (tercel_hw_read(TERCEL_HW_STATUS) & TERCEL_HW_STATUS_QUEUE_FULL)) {
        tend_feed(feed);
    }
    tercel_hw_submit(command, rules->logn,
                     (rules->real_diagonal ? TERCEL_HW_FUNCTION_FN_DSA : 0) |
                         (rules->logn == 10 ? TERCEL_HW_FUNCTION_DEGREE_1024 : 0));
}

/* Uploads the basis and the point, and queues the whole computation. */
static bool start_sampling(const tercel_basis *basis, const int16_t *c,
                           const tercel_sampling_rules *rules, trial_feed *feed) {
    const unsigned logn = rules->logn;
    const uint32_t n = 1U << logn, small = n / 8;
    if (!tercel_hw_begin()) {
        return false;
    }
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
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        submit_feeding(&commands[i], rules, feed);
    }
    return true;
}

static bool key_was_refused(uint32_t error) {
    return (error & (TERCEL_HW_ERROR_BAD_KEY | TERCEL_HW_ERROR_OUT_OF_RANGE)) != 0;
}

/* If the block is missing or fails, z is zero, which the caller's norm test reports as a fault. */
static bool sample_lattice_rebuilding(int16_t *z, const int16_t *c, const tercel_basis *basis,
                                      const tercel_sampling_rules *rules,
                                      tercel_generator *generator, void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    trial_feed *feed = (trial_feed *)((uint8_t *)scratch + 16 * n);
    start_feed(feed, generator, rules->wide_draw, (uint32_t)(2 * n));
    if (!start_sampling(basis, c, rules, feed)) {
        memset(z, 0, 2 * n * sizeof *z);
        return true;
    }
    const uint32_t error = feed_until_idle(feed);
    if (error == 0) {
        tercel_hw_get(z, TERCEL_HW_SAMPLES_BASE, n * sizeof *z);
        tercel_hw_get(z + n, TERCEL_HW_SAMPLES_BASE + TERCEL_HW_SAMPLES_WORDS / 2, n * sizeof *z);
    } else {
        memset(z, 0, 2 * n * sizeof *z);
    }
    tercel_hw_zeroize();
    return !key_was_refused(error);
}

static tercel_basis basis_of(const void *expanded, size_t n) {
    const int8_t *small = (const int8_t *)expanded;
    return (tercel_basis){small, small + n, small + 2 * n, small + 3 * n};
}

static void sample_lattice(int16_t *z, const int16_t *c, const void *expanded,
                           const tercel_sampling_rules *rules, tercel_generator *generator,
                           void *scratch) {
    const tercel_basis basis = basis_of(expanded, (size_t)1 << rules->logn);
    sample_lattice_rebuilding(z, c, &basis, rules, generator, scratch);
}

/* Checks every leaf by sampling around zero. The trial z = 0 with the byte 0 is always accepted. */
static bool expand_key(void *expanded, const tercel_basis *basis,
                       const tercel_sampling_rules *rules, MAYBE_UNUSED void *scratch) {
    const size_t n = (size_t)1 << rules->logn;
    const int8_t *const parts[] = {basis->f, basis->g, basis->F, basis->G};
    memset(expanded, 0, EXPANDED_KEY_BYTES(rules->logn) / 8 * sizeof *expanded);
    const int16_t *zeros = (const int16_t *)expanded + 2 * n;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        memcpy((int8_t *)expanded + i * n, parts[i], n);
    }
    if (!start_sampling(basis, zeros, rules, NULL)) {
        return true; /* signing will report the fault */
    }
    for (uint32_t status; (status = tercel_hw_read(TERCEL_HW_STATUS)) & TERCEL_HW_STATUS_BUSY;) {
        if (status & TERCEL_HW_STATUS_DRY) {
            tercel_hw_write(TERCEL_HW_TRIAL, 0);
        }
    }
    const uint32_t error = tercel_hw_read(TERCEL_HW_ERROR);
    tercel_hw_zeroize();
    return !key_was_refused(error);
}

#endif
