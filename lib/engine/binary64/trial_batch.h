/* Base samples drawn ahead, for a one-lane layer whose parse_trials gains from a batch. Each trial
 * still takes the reference's own test. */
#ifndef TERCEL_ENGINE_BINARY64_TRIAL_BATCH_H
#define TERCEL_ENGINE_BINARY64_TRIAL_BATCH_H

#include "engine/binary64/berexp.h"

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

/* What plain_trial gives. */
ALWAYS_INLINE bool batched_trial(int32_t *z, trial_batch *batch, tercel_generator *generator,
                                 vf fraction, const plain_leaf *leaf, bool wide_draw) {
    if (UNLIKELY(batch->next == batch->count || batch->position != generator->position)) {
        fill_batch(batch, generator, wide_draw);
        if (batch->count == 0) {
            return plain_trial(z, generator, fraction, leaf, wide_draw);
        }
    }
    *z = batch->z[batch->next++];
    batch->position = generator->position + TRIAL_BYTES;
    generator->position += DRAW_BYTES;
    const int32_t below = *z - 1; /* z0, or its complement */
    return ber_exp(*z, (uint32_t)below ^ sign_mask((uint32_t)below), generator, fraction, leaf);
}

#endif
