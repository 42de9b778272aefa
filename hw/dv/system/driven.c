/* The counterparts of reference.c's sampling functions, through the driver and the block. */
#include "sampling.h"

#include "driver/engine.h"

static bool begin_feeding(sampling_job *job, stream_feed *feed, tercel_scheme scheme,
                          const uint8_t *seed) {
    start_job(job, scheme, seed);
    start_feed(feed, &job->generator);
    if (!tercel_hw_begin()) {
        return false;
    }
    tercel_hw_write(TERCEL_HW_STREAM_START,
                    stream_settings(&job->generator, job->rules->wide_draw));
    return true;
}

/* For up to TERCEL_HW_WORK_WORDS / 2 pairs. Returns ERROR. */
uint32_t driven_sampler(f64 *pairs, uint32_t count, tercel_scheme scheme, const uint8_t *seed,
                        stream_feed *feed) {
    sampling_job job;
    if (!begin_feeding(&job, feed, scheme, seed)) {
        return ~0U;
    }
    tercel_hw_put(0, pairs, 2 * sizeof *pairs * count);
    for (uint32_t i = 0; i < count; i++) {
        const tercel_hw_command command = {TERCEL_HW_SAMPLER_Z, 2 * i, 2 * i + 1, 0, 2 * i};
        if (!submit_feeding(&command, job.rules, feed)) {
            return TERCEL_HW_TIMED_OUT;
        }
    }
    const uint32_t error = feed_until_idle(feed);
    tercel_hw_get(pairs, 0, 2 * sizeof *pairs * count);
    return error;
}

#ifndef TERCEL_HAVE_M4
void block_take_counts(uint64_t counts[5]);

typedef struct {
    f64 sample;
    uint64_t counts[5];
} watched_sample;

/* Samples `count` times for the centre and lambda in the first two words of the RAM, one command at
 * a time, and records the bench's counts after each. */
bool driven_watched_samples(watched_sample *out, uint32_t count, tercel_scheme scheme,
                            const uint8_t *seed, stream_feed *feed) {
    sampling_job job;
    if (!begin_feeding(&job, feed, scheme, seed)) {
        return false;
    }
    const bool inside = block_can_run(&job.generator);
    if (inside) {
        tercel_hw_write(TERCEL_HW_STREAM_START,
                        stream_settings(&job.generator, job.rules->wide_draw) |
                            send_seed(&job.generator));
    }
    const tercel_hw_command command = {TERCEL_HW_SAMPLER_Z, 0, 1, 0, 2};
    for (watched_sample *end = out + count; out != end; out++) {
        if (!submit_feeding(&command, job.rules, NULL) ||
            (inside ? tercel_hw_finish() : feed_until_idle(feed)) != 0) {
            return false;
        }
        block_take_counts(out->counts);
        tercel_hw_get(&out->sample, 2, sizeof out->sample);
    }
    return true;
}
#endif

bool driven_lattice(int16_t *z, tercel_scheme scheme, const uint8_t *seed, const int8_t *small,
                    const int16_t *c, f64 *scratch) {
    sampling_job job;
    start_job(&job, scheme, seed);
    const tercel_basis basis = basis_in(small, (size_t)1 << job.rules->logn);
    tercel_sampling item = {.point = c, .generator = &job.generator, .vector = z};
    return sample_rebuilding(&item, &basis, job.rules, scratch);
}

/* Leaves the block waiting for its first random bytes. */
bool driven_start(tercel_scheme scheme, const int8_t *small, const int16_t *c) {
    const tercel_sampling_rules *rules = rules_of(tercel_params_of(scheme));
    const tercel_basis basis = basis_in(small, (size_t)1 << rules->logn);
    return start_sampling(&basis, c, rules, NULL, NULL);
}

#ifdef TERCEL_HAVE_M4
/* With PRIMASK set the interrupt ends a WFI, and runs no handler. */
static bool await_interrupt(MAYBE_UNUSED void *context) {
    volatile uint32_t *const enable = (volatile uint32_t *)0xE000E100U;
    __asm__ volatile("cpsid i" : : : "memory");
    *enable = 1;
    __asm__ volatile("wfi" : : : "memory");
    return true;
}

static bool give_up(MAYBE_UNUSED void *context) { return false; }

void driven_sleep_on_interrupts(void) {
    tercel_hw_set_waiting(&(tercel_hw_waiting){.await_interrupt = await_interrupt});
}

void driven_give_up_at_once(void) {
    tercel_hw_set_waiting(&(tercel_hw_waiting){.await_interrupt = give_up});
}
#endif
