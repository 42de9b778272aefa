/* Hands a job's key to its engine, in the way that the job's memory allows (sign_memory.c). */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "ring/hash_to_point.h"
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

#ifndef TERCEL_NO_FIXED_POINT
_Static_assert(ARENA_SIZE(sizeof(tercel_shake)) + 2 * (512 + POINT_SLACK(512)) <=
                       RESTS_SCRATCH_BYTES(9) &&
                   ARENA_SIZE(sizeof(tercel_shake)) + 2 * (1024 + POINT_SLACK(1024)) <=
                       RESTS_SCRATCH_BYTES(10),
               "a sponge and a point");

/* The attempt's point, which the smallest walk has overwritten, somewhere in the scratch. */
NEVER_INLINE static int16_t *hash_point_again(const tercel_backend *backend,
                                              const tercel_signer *signer, void *scratch) {
    const tercel_params *params = signer->params;
    int16_t *point = (int16_t *)((uint8_t *)scratch + ARENA_SIZE(sizeof(tercel_shake)));
    params->revision->point_sponge(backend, scratch, &signer->message, signer->nonce);
    tercel_hash_to_points(backend, degree_of(params), params->revision->order,
                          &(tercel_point_request){point, scratch, signer->form == TERCEL_FORM_CT},
                          1);
    return point;
}

static void write_rests(void *context, int16_t *rests, size_t half, void *scratch) {
    const tercel_sign_job *job = context;
    const tercel_backend *backend = job->generator.backend;
    const tercel_signer *signer = job->signer;
    const tercel_params *params = signer->params;
    if (half == 1) {
        tercel_multiply_point(backend, rests, job->point, job->basis, false, params->logn);
    } else {
        tercel_multiply_point(backend, rests, hash_point_again(backend, signer, scratch),
                              encoded_big_f(params, &signer->key), true, params->logn);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_TARGET, rests, degree_of(params) * sizeof *rests);
}
#endif

static bool walk_without_a_tree(tercel_sign_job *job) {
    const tercel_params *params = job->signer->params;
    const tercel_basis basis = basis_in(job->basis, degree_of(params));
#ifndef TERCEL_NO_FIXED_POINT
    if (job->smallest) {
        return job->engine->sample_smallest(&job->sampling, &basis,
                                            &(tercel_rests_source){write_rests, job},
                                            rules_of(params), job->scratch);
    }
#endif
    return job->engine->sample_rebuilding(&job->sampling, &basis, rules_of(params), job->scratch);
}

/* Restores what the walk has overwritten. */
static tercel_result load_again(const tercel_backend *backend, tercel_sign_job *job) {
    const tercel_signer *signer = job->signer;
    const tercel_result result = tercel_load_private_key(
        backend, signer->params, job->second_basis, job->loaded_ring, &signer->key, job->scratch);
#ifndef TERCEL_NO_FIXED_POINT
    if (job->smallest && result == TERCEL_OK) {
        const size_t n = degree_of(signer->params);
        const tercel_basis basis = basis_in(job->second_basis, n);
        memcpy(job->point, hash_point_again(backend, signer, job->scratch), n * sizeof *job->point);
        job->engine->finish_smallest(&job->sampling, &basis, signer->params->logn, job->scratch);
    }
#endif
    return result;
}

static tercel_result sample_without_a_tree(const tercel_backend *backend, tercel_sign_job *job) {
    const tercel_result result = load_job_key(backend, job);
    return result != TERCEL_OK         ? result
           : !walk_without_a_tree(job) ? TERCEL_ERR_KEY_INVALID
           : job->second_basis == NULL ? TERCEL_OK
                                       : load_again(backend, job);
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
