/* The base samplers of the back end with this MANIFEST, as the proofs call them. */
#include MANIFEST

#include "sampler/base_sampler_impl.h"

enum { TRIALS = 32 }; /* two steps of the widest loop */

/* A sampler may read 16 bytes of the last trial. */
typedef struct {
    uint8_t trials[TRIALS * TRIAL_BYTES + 32];
    int32_t z[TRIALS], z0[TRIALS], w[TRIALS];
} sampler_buffer;

void batch(sampler_buffer *b, unsigned wide_draw) {
    parse_trials(b->z, NULL, NULL, b->trials, TRIALS, wide_draw);
}

#if VW_LANES > 1
void batch_with_sizes(sampler_buffer *b, unsigned wide_draw) {
    parse_trials(b->z, b->z0, b->w, b->trials, TRIALS, wide_draw);
}
#endif

/* Where a back end has its own parse_trials, the engines still call this for single trials. */
void singly(sampler_buffer *b, unsigned wide_draw) {
    for (size_t i = 0; i < TRIALS; i += VW_LANES) {
        vw words[3];
        vw_load_strided(words, b->trials + i * TRIAL_BYTES, TRIAL_BYTES);
        const vw z0 = base_sample(words, wide_draw);
        vw_store((uint32_t *)b->z + i, signed_sample(z0, words, wide_draw));
        vw_store((uint32_t *)b->z0 + i, z0);
    }
}

BACKEND_END

#include "arch/look_up_table.c"
#ifndef TERCEL_HAVE_M4 /* which links them with its assembly */
#include "sampler/sampler_table.c"
#endif
