/* Sign, which is Algorithm 10 of the Falcon specification, with its step numbers. */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/verifier.h"

/* FN-DSA's limit. An attempt fails less than once in 500, so a valid key never reaches it. */
#define MAX_ATTEMPTS 27

tercel_result tercel_sign_job_from(const tercel_backend *backend, tercel_sign_job *job,
                                   unsigned first) {
    for (unsigned attempt = first; attempt < MAX_ATTEMPTS; attempt++) { /* steps 4 and 5 */
        /* Steps 1 and 2: the nonce r, and c = HashToPoint(r || m). */
        tercel_begin_attempts(backend, &job, 1, attempt);
        /* Steps 3 and 6: the target t from c and the basis, and z = ffSampling(t, T). */
        const tercel_result sampled = tercel_sample(backend, job);
        if (sampled != TERCEL_OK) {
            return sampled;
        }
        const tercel_attempt_outcome outcome = tercel_conclude_attempt(backend, job);
        if (outcome != ATTEMPT_TOO_LONG) {
            return outcome == ATTEMPT_SIGNED ? TERCEL_OK : TERCEL_ERR_FAULT;
        }
    }
    return TERCEL_ERR_KEY_INVALID;
}

NEVER_INLINE tercel_attempt_outcome tercel_conclude_attempt(const tercel_backend *backend,
                                                            tercel_sign_job *job) {
    const tercel_signer *signer = job->signer;
    const tercel_params *params = signer->params;
    const size_t n = degree_of(params);
    int16_t *s2 = job->sampling.vector; /* s1 will follow it */
    TERCEL_OBSERVE(TERCEL_EVENT_LATTICE, s2, 2 * n * sizeof *s2);

    /* Steps 7 and 9: (s1, s2) = (t - z) B. */
    tercel_vector_measures s = measures_for(params);
    if (!job->engine->short_vector(backend, &s, s2, job->point, job->sampling.ring, params->logn)) {
        return ATTEMPT_FAULTY;
    }

    /* Steps 8 and 11. Public: the norm and the length of s, whose law is the same for every key. */
    bool accepted = declassify_is_zero(too_long(params, &s) |
                                       tercel_overflows_form(backend, params, s2, signer->form));
    TERCEL_OBSERVE(TERCEL_EVENT_ACCEPT, &accepted, sizeof accepted);
    if (!accepted) {
        /* Chance never doubles the norm. Retrying after a fault could sign one point twice. */
        const uint32_t first = s.s1.squared_norm, second = s.s2.squared_norm;
        const uint32_t excess =
            first | second | (first + second) | (2 * norm_bound_of(params) - first - second);
        /* Public: the caller is told of a fault, and without one this is 0 in all but 2^-68 of
         * attempts. */
        return declassify_is_zero(excess >> 31 | job->sampling.faults) ? ATTEMPT_TOO_LONG
                                                                       : ATTEMPT_FAULTY;
    }

    if (job->engine->length_tolerance != 0 &&
        !tercel_length_is_plausible(job, s.s1.squared_norm + s.s2.squared_norm)) {
        return ATTEMPT_FAULTY;
    }

    /* Steps 10 and 12: the signature is r and Compress(s2). Public: it is the signature. */
    TERCEL_DECLASSIFY(s2, n * sizeof *s2);
    const size_t len =
        tercel_encode_signature(backend, params, job->encoding, signer->nonce, s2, signer->form);
    job->signature = (tercel_signature){job->encoding, len, signer->form};
    return ATTEMPT_SIGNED;
}

uint8_t *tercel_sign_unchecked(const tercel_backend *backend, tercel_sign_job *jobs[],
                               tercel_signer *const signers[], size_t count, tercel_arena work) {
    tercel_place_jobs(jobs, engine_of(backend, signers[0]), signers, count, &work);
    tercel_end_messages(backend, jobs, count);
    if (MAX_WAYS == 1 || count == 1) {
        jobs[0]->result = tercel_sign_job_from(backend, jobs[0], 0);
    } else {
        tercel_sign_group(backend, jobs, count);
    }
    return work.next;
}

NEVER_INLINE uint8_t *tercel_finish_signers(const tercel_backend *backend, tercel_sign_job *jobs[],
                                            tercel_signer *const signers[], size_t count,
                                            tercel_arena work) {
    uint8_t *end = tercel_sign_unchecked(backend, jobs, signers, count, work);
    tercel_check_signatures(backend, jobs, count);
    return end;
}

#endif
