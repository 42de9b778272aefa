/* What reference.c and driven.c have in common: a layer, and a sampling job to run on it. */
#ifndef TERCEL_DV_SAMPLING_H
#define TERCEL_DV_SAMPLING_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_M4
#include "arch/m4/m4.h"
#define TABLE (&tercel_backend_m4)
#else
#include "arch/portable/portable.h"
#define TABLE (&tercel_backend_portable)
#endif

#include "scheme/sign.h"
#include "scheme/private_key.h"

typedef struct {
    const tercel_sampling_rules *rules;
    tercel_generator generator;
    tercel_shake stream;
} sampling_job;

/* Starts the scheme's generator from CHACHA_KEY_BYTES of seed. */
static void start_job(sampling_job *job, tercel_scheme scheme, const uint8_t *seed) {
    job->rules = rules_of(tercel_params_of(scheme));
    job->generator.plain = false;
    if (job->rules->wide_draw) {
        tercel_shake_init(&job->stream);
        tercel_shake_absorb(TABLE, &job->stream, seed, CHACHA_KEY_BYTES);
        tercel_shake_pad(TABLE, &job->stream);
        tercel_generator_start_shake(&job->generator, TABLE, &job->stream, 1);
    } else {
        memcpy(job->generator.chacha_key, seed, CHACHA_KEY_BYTES);
        tercel_generator_start_chacha(&job->generator, TABLE);
    }
}

#endif
