/* What SamplerZ keeps between leaves, and when it gives up, in either engine. */
#ifndef TERCEL_ENGINE_SAMPLER_STATE_IMPL_H
#define TERCEL_ENGINE_SAMPLER_STATE_IMPL_H

#include "arch/contract.h"
#include "engine/engine.h"

/* Speculation estimates in binary64, whichever engine it serves. */
#ifdef TERCEL_NO_BINARY64
#define SPECULATES 0
#else
#define SPECULATES (VF_LANES > 1)
#endif

#if SPECULATES
#include "engine/speculation/verdicts_impl.h"
#elif VW_LANES > 1 || defined(OWN_parse_trials)
#define BATCHED_TRIALS
#include "engine/trial_batch_impl.h"
#endif

typedef struct {
#if SPECULATES
    trial_window window;
#elif defined(BATCHED_TRIALS)
    trial_batch batch;
#endif
    tercel_generator *generator;
    const tercel_sampling_rules *rules;
} sampler;

FORCE_INLINE void start_sampler(sampler *s, tercel_generator *generator,
                                const tercel_sampling_rules *rules) {
    s->generator = generator;
    s->rules = rules;
#if SPECULATES
    start_window(&s->window);
#elif defined(BATCHED_TRIALS)
    s->batch.next = s->batch.count = 0;
#endif
}

/* A sound sampler fails this many trials with probability below 2^-300; one with a damaged centre
 * or leaf may fail them all. It then gives a sample so far out that the attempt reports a fault. */
#define MAX_TRIALS 256
#define FAULTY_SAMPLE 4096

#endif
