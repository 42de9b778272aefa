/* Hands a job's key to its engine, in the way that the job's memory allows (sign_memory.c). */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/private_key.h"

static tercel_result load_job_key(const tercel_backend *backend, tercel_sign_job *job) {
    const tercel_signer *signer = job->signer;
    const tercel_result result = tercel_load_private_key(
        backend, signer->params, job->basis, job->loaded_ring, &signer->key, job->scratch);
    return result == TERCEL_OK ? tercel_check_key_hash(backend, signer->params, &signer->key,
                                                       job->sampling.ring, job->scratch)
                               : result;
}

tercel_result tercel_expand_job_key(const tercel_backend *backend, tercel_sign_job *job) {
    const tercel_params *params = job->signer->params;
    const tercel_basis basis = basis_in(job->basis, degree_of(params));
    const tercel_result result = load_job_key(backend, job);
    return result != TERCEL_OK ||
                   job->engine->expand_key(job->expansion, &basis, rules_of(params), job->scratch)
               ? result
               : TERCEL_ERR_KEY_INVALID;
}

static tercel_result sample_without_a_tree(const tercel_backend *backend, tercel_sign_job *job) {
    const tercel_signer *signer = job->signer;
    const tercel_basis basis = basis_in(job->basis, degree_of(signer->params));
    const tercel_result result = load_job_key(backend, job);
    if (result != TERCEL_OK) {
        return result;
    }
    if (!job->engine->sample_rebuilding(&job->sampling, &basis, rules_of(signer->params),
                                        job->scratch)) {
        return TERCEL_ERR_KEY_INVALID;
    }
    return job->second_basis == NULL
               ? TERCEL_OK
               : tercel_load_private_key(backend, signer->params, job->second_basis,
                                         job->loaded_ring, &signer->key, job->scratch);
}

tercel_result tercel_sample(const tercel_backend *backend, tercel_sign_job *job) {
    if (job->sampling.expanded == NULL) {
        return sample_without_a_tree(backend, job);
    }
    const tercel_result result =
        job->signer->key.prepared ? TERCEL_OK : tercel_expand_job_key(backend, job);
    if (result == TERCEL_OK) {
        job->engine->sample((tercel_sampling *[]){&job->sampling}, 1, rules_of(job->signer->params),
                            job->scratch);
    }
    return result;
}

#endif
