/* Sign for a group. First attempts are hashed and sampled together, and later ones run alone. */
#include "scheme/sign.h"

#if !defined(TERCEL_NO_SIGN) && MAX_WAYS > 1

/* Readies the keys of leading jobs, each once, until one is invalid or needs memory that another
 * has. Returns how many are ready. */
static size_t ready_keys(const tercel_backend *backend, tercel_sign_job *const jobs[],
                         size_t count) {
    for (size_t k = 0; k < count; k++) {
        tercel_sign_job *job = jobs[k], *const *owner = jobs;
        if (job->signer->key.prepared) {
            continue;
        }
        while ((*owner)->expansion != job->expansion) {
            owner++;
        }
        if (job->expansion == NULL || (*owner)->signer->key.data != job->signer->key.data ||
            (*owner == job && tercel_expand_job_key(backend, job) != TERCEL_OK)) {
            return k;
        }
        job->sampling.ring = (*owner)->sampling.ring;
    }
    return count;
}

void tercel_sign_group(const tercel_backend *backend, tercel_sign_job *const jobs[], size_t count) {
    tercel_begin_attempts(backend, jobs, count, 0);
    for (size_t done = 0, ready; done < count; done += ready) {
        tercel_sign_job *const *run = jobs + done;
        tercel_sampling *items[MAX_WAYS];
        tercel_result sampled = TERCEL_OK;
        ready = ready_keys(backend, run, count - done);
        for (size_t k = 0; k < ready; k++) {
            items[k] = &run[k]->sampling;
        }
        if (ready > 0) {
            run[0]->engine->sample(items, ready, rules_of(run[0]->signer->params), run[0]->scratch);
        } else {
            sampled = tercel_sample(backend, run[ready++]);
        }
        for (size_t k = 0; k < ready; k++) {
            run[k]->result = sampled;
            if (sampled != TERCEL_OK) {
                continue;
            }
            const tercel_attempt_outcome outcome = tercel_conclude_attempt(backend, run[k]);
            if (outcome != ATTEMPT_SIGNED) {
                run[k]->result = outcome == ATTEMPT_FAULTY
                                     ? TERCEL_ERR_FAULT
                                     : tercel_sign_job_from(backend, run[k], 1);
            }
        }
    }
}

#endif
