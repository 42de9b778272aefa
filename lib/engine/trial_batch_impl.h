/* Base samples drawn ahead, for a sampler that does not speculate but whose parse_trials gains from
 * a batch. Each trial still takes its engine's exact test. */
#ifndef TERCEL_ENGINE_TRIAL_BATCH_IMPL_H
#define TERCEL_ENGINE_TRIAL_BATCH_IMPL_H

#include "engine/base_sampler_impl.h"
#include "engine/generator.h"

typedef struct {
    int32_t z[WINDOW_TRIALS];
    size_t next, count;
    size_t position; /* of trial `next` in the generator; a tie moves the generator past it */
} trial_batch;

/* Takes the whole trials that the generator's buffer holds: maybe none. */
NEVER_INLINE static void fill_batch(trial_batch *batch, tercel_generator *generator,
                                    bool wide_draw) {
    const uint8_t *bytes = generator_peek_trials(generator);
    batch->next = 0;
    batch->count = (generator->end - generator->position) / TRIAL_BYTES;
    TERCEL_ASSERT(batch->count <= WINDOW_TRIALS);
    if (wide_draw) {
        parse_trials(batch->z, NULL, NULL, bytes, batch->count, true);
    } else {
        parse_trials(batch->z, NULL, NULL, bytes, batch->count, false);
    }
}

/* Draws the next trial's z. False, with nothing drawn, if that trial straddles a refill. */
FORCE_INLINE bool draw_from_batch(int32_t *z, trial_batch *batch, tercel_generator *generator,
                                  bool wide_draw) {
    if (UNLIKELY(batch->next == batch->count || batch->position != generator->position)) {
        fill_batch(batch, generator, wide_draw);
        if (batch->count == 0) {
            return false;
        }
    }
    *z = batch->z[batch->next++];
    batch->position = generator->position + TRIAL_BYTES;
    generator->position += DRAW_BYTES;
    return true;
}

#endif
