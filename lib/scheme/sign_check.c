/* The check before release: no signature leaves unless it verifies. */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/verifier.h"

NEVER_INLINE void tercel_check_signatures(const tercel_backend *backend,
                                          tercel_sign_job *const jobs[], size_t count) {
    const tercel_params *params = jobs[0]->signer->params;
    tercel_equation equations[MAX_WAYS] = {0};
    tercel_result verdicts[MAX_WAYS];
    tercel_sign_job *checked[MAX_WAYS] = {NULL};
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        const tercel_signer *signer = job->signer;
        if (job->result != TERCEL_OK) {
            continue;
        }
        job->result = TERCEL_ERR_FAULT;
        TERCEL_OBSERVE(TERCEL_EVENT_ENCODING, job->encoding, job->signature.len);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, signer);
        /* Public: the nonces are equal unless there was a fault, which the caller is told. */
        if (tercel_parse_signature(params, &job->signature, job->encoding, job->signature.len,
                                   signer->form) &&
            secrets_equal(job->encoding + 1, signer->nonce, nonce_len_of(params))) {
            params->revision->point_sponge(backend, job->sponge, &signer->message, signer->nonce);
            checked[pending] = job;
            equations[pending++] =
                (tercel_equation){NULL, job->ring, &job->signature, job->sponge, job->verifying};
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
