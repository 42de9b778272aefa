/* The checks before release. A fault can skew a signature and leave it valid, and skewed signatures
 * leak the key; so verifying it is only the last of them. */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/verifier.h"

/* By Chernoff's bound, a sound signature's squared norm is below this with probability 2^-80. */
#define LEAST_SQUARED_NORM(logn) ((logn) == 9 ? 17000000U : 41000000U)

/* Along the Gram-Schmidt vectors, a signature's coordinates are sigma times the samples' scaled
 * distances from their centres. So the two lengths agree unless the tree or the walk is damaged. */
NEVER_INLINE bool tercel_length_is_plausible(const tercel_sign_job *job, uint32_t squared_norm) {
    const tercel_sampling_rules *rules = rules_of(job->signer->params);
    const uint64_t tolerance = job->engine->length_tolerance, inverse = inverse_sigma_of(rules);
    const uint64_t length =
        multiply_high((uint64_t)squared_norm << 32, multiply_high(inverse, inverse) << 12);
    const uint64_t gap = job->sampling.length - length + tolerance; /* in [0, 2 tolerance) */
    const uint32_t far = (uint32_t)(gap >> 32) | ((uint32_t)gap & (uint32_t)(0 - 2 * tolerance));
    /* Public: the caller is told of a fault, and without one this is 0 in all but 2^-68 of
     * attempts. */
    return declassify_is_zero(job->sampling.faults | far |
                              (squared_norm - LEAST_SQUARED_NORM(rules->logn)) >> 31);
}

NEVER_INLINE void tercel_check_signatures(const tercel_backend *backend,
                                          tercel_sign_job *const jobs[], size_t count) {
    const tercel_params *params = jobs[0]->signer->params;
    tercel_equation equations[MAX_WAYS] = {0};
    tercel_result verdicts[MAX_WAYS];
    tercel_sign_job *checked[MAX_WAYS] = {NULL};
    size_t pending = 0;
    const bool tables_are_whole = engine_is_whole(jobs[0]->engine);
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        const tercel_signer *signer = job->signer;
        if (job->result != TERCEL_OK) {
            continue;
        }
        job->result = TERCEL_ERR_FAULT;
        TERCEL_OBSERVE(TERCEL_EVENT_ENCODING, job->encoding, job->signature.len);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, signer);
        const bool parsed = tercel_parse_signature(params, &job->signature, job->encoding,
                                                   job->signature.len, signer->form);
        /* Public: the nonces are equal unless there was a fault, which the caller is told. */
        if (tables_are_whole && parsed &&
            secrets_equal(job->encoding + 1, signer->nonce, nonce_len_of(params))) {
            params->revision->point_sponge(backend, job->sponge, &signer->message, signer->nonce);
            checked[pending] = job;
            equations[pending++] = (tercel_equation){NULL, job->sampling.ring, &job->signature,
                                                     job->sponge, job->point_scratch};
        }
    }
    tercel_check_equations(backend, params, verdicts, equations, pending);
    for (size_t i = 0; i < pending; i++) {
        tercel_sign_job *job = checked[i];
        const bool whole = checksums_equal(job->message_sum, tercel_message_checksum(job->signer));
        job->result = whole && verdicts[i] == TERCEL_OK ? TERCEL_OK : TERCEL_ERR_FAULT;
    }
}

#endif
