#include "scheme/attempt.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

const int16_t *tercel_job_ring(const tercel_sign_job *job) {
    const tercel_private_key *key = &job->signer->key;
    return key->prepared ? prepared_ring(key->data) : job->ring;
}

static const void *expansion_of(const tercel_sign_job *job) {
    const tercel_private_key *key = &job->signer->key;
    return key->prepared ? prepared_expansion(key->data, degree_of(job->signer->params))
                         : job->expanded;
}

/* Decodes an encoded key into the job's ring array, and its basis into the space's z. */
static tercel_result load_key(const tercel_backend *backend, tercel_sign_job *job,
                              const tercel_sign_space *space) {
    const tercel_params *params = job->signer->params;
    const tercel_private_key *key = &job->signer->key;
    const tercel_result result = tercel_load_private_key(backend, params, (int8_t *)space->z,
                                                         job->ring, key, space->scratch);
    return result == TERCEL_OK
               ? tercel_check_key_hash(backend, params, key, job->ring, space->scratch)
               : result;
}

static bool expand_loaded_key(const tercel_engine *engine, tercel_sign_job *job,
                              const tercel_sign_space *space) {
    const tercel_params *params = job->signer->params;
    const tercel_basis basis = basis_in((const int8_t *)space->z, degree_of(params));
    return engine->expand_key(job->expanded, &basis, rules_of(params), space->scratch);
}

/* Leaves z0 and z1 in the space, and the key's ring array where tercel_job_ring finds it. */
static tercel_result sample(const tercel_backend *backend, tercel_sign_job *job,
                            const tercel_sign_space *space) {
    const tercel_params *params = job->signer->params;
    const tercel_sampling_rules *rules = rules_of(params);
    const tercel_engine *engine = choose_engine(backend, in_fixed_point(job->signer));
    const tercel_private_key *key = &job->signer->key;
    const size_t n = degree_of(params);
    if (!key->prepared) {
        const tercel_result result = load_key(backend, job, space);
        if (result != TERCEL_OK) {
            return result;
        }
        if (job->expanded == NULL || engine->rebuilds_elsewhere) {
            const tercel_basis basis = basis_in((const int8_t *)space->z, n);
            if (!engine->sample_lattice_rebuilding(space->z, job->point, &basis, rules,
                                                   &job->generator, space->scratch)) {
                return TERCEL_ERR_KEY_INVALID;
            }
            if (engine->rebuilds_elsewhere) {
                return TERCEL_OK;
            }
            /* The walk needed the ring array's memory. */
            int8_t *small = (int8_t *)job->ring + RING_BYTES(n);
            return tercel_load_private_key(backend, params, small, job->ring, key, space->scratch);
        }
        if (!expand_loaded_key(engine, job, space)) {
            return TERCEL_ERR_KEY_INVALID;
        }
    }
    engine->sample_lattice(space->z, job->point, expansion_of(job), rules, &job->generator,
                           space->scratch);
    return TERCEL_OK;
}

/* Replaces (z0, z1) by (s2, s1), with s2 = z0 f + z1 F and s1 = c - s2 h, centred mod q. Both are
 * far smaller than q, so these are the integers that the reference rounds from its inverse FFT. */
static void short_vector(const tercel_backend *backend, const tercel_params *params, int16_t *z,
                         const int16_t *c, const int16_t *ring) {
    const unsigned logn = params->logn;
    const size_t n = degree_of(params);
    int16_t *s2 = z, *s1 = z + n;
    backend->ntt(s2, logn);
    backend->ntt(s1, logn);
    backend->ring_multiply(z, z, ring + n, 2 * n);
    backend->ring_subtract(s2, s2, s1, n); /* NTT(s2) / n */

    const int16_t n_times_r = logn == 9 ? R_MOD_Q * 512 % Q : R_MOD_Q * 1024 % Q - Q;
    backend->ring_scale(s1, s2, n_times_r, n);
    backend->ring_multiply(s1, s1, ring, n);
    backend->inverse_ntt(s1, logn);
    backend->ring_subtract(s1, c, s1, n);

    backend->inverse_ntt(s2, logn);
    backend->ring_scale(s2, s2, R_MOD_Q, n);
}

static void before_sampling(tercel_sign_job *job, const tercel_sign_space *space) {
    TERCEL_OBSERVE(TERCEL_EVENT_HASHED_POINT, job->point,
                   degree_of(job->signer->params) * sizeof *job->point);
    job->generator.plain =
        space->plain_sampler || (job->signer->flags & TERCEL_FLAG_PLAIN_SAMPLER) != 0;
}

tercel_result tercel_attempt(const tercel_backend *backend, tercel_sign_job *job,
                             const tercel_sign_space *space) {
    before_sampling(job, space);
    const tercel_result result = sample(backend, job, space);
    return result == TERCEL_OK ? tercel_conclude_attempt(backend, job, space->z) : result;
}

/* Readies the key of job k, unless it is invalid or another key needs its memory before it. */
static bool ready_key(const tercel_backend *backend, const tercel_engine *engine,
                      tercel_sign_job *const jobs[], size_t k, const tercel_sign_space *space) {
    tercel_sign_job *job = jobs[k];
    if (job->signer->key.prepared) {
        return true;
    }
    for (size_t i = 0; i < k; i++) {
        if (jobs[i]->expanded == job->expanded) {
            memcpy(job->ring, jobs[i]->ring, RING_BYTES(degree_of(job->signer->params)));
            return jobs[i]->signer->key.data == job->signer->key.data;
        }
    }
    return load_key(backend, job, space) == TERCEL_OK && expand_loaded_key(engine, job, space);
}

size_t tercel_sample_jobs(const tercel_backend *backend, tercel_sign_job *const jobs[],
                          size_t count, const tercel_sign_space *space) {
    const bool fixed_point = in_fixed_point(jobs[0]->signer);
    const tercel_engine *engine = choose_engine(backend, fixed_point);
    const size_t most = engine->walk_ways > 1 ? min_size(count, engine->walk_ways) : count;
    if (most < 2 || engine->rebuilds_elsewhere) {
        return 0;
    }
    const int16_t *points[MAX_WAYS] = {NULL};
    const void *expanded[MAX_WAYS] = {NULL};
    tercel_generator *generators[MAX_WAYS] = {NULL};
    size_t ways = 0;
    for (; ways < most && in_fixed_point(jobs[ways]->signer) == fixed_point &&
           ready_key(backend, engine, jobs, ways, space);
         ways++) {
        before_sampling(jobs[ways], space);
        points[ways] = jobs[ways]->point;
        expanded[ways] = expansion_of(jobs[ways]);
        generators[ways] = &jobs[ways]->generator;
    }
    const tercel_params *params = jobs[0]->signer->params;
    /* Enough to pay for the empty lanes. */
    if (ways > 1 && ways <= engine->walk_ways && 4 * ways > engine->walk_ways) {
        engine->sample_lattices(space->z, points, expanded, rules_of(params), generators,
                                space->scratch, ways);
        return ways;
    }
    for (size_t k = 0; k < ways; k++) {
        engine->sample_lattice(space->z + k * 2 * degree_of(params), points[k], expanded[k],
                               rules_of(params), generators[k], space->scratch);
    }
    return ways;
}

tercel_result tercel_conclude_attempt(const tercel_backend *backend, tercel_sign_job *job,
                                      int16_t *z) {
    const tercel_signer *signer = job->signer;
    const tercel_params *params = signer->params;
    const size_t n = degree_of(params);
    int16_t *s2 = z, *s1 = z + n;

    TERCEL_OBSERVE(TERCEL_EVENT_LATTICE, z, 2 * n * sizeof *z);
    tercel_vector_measures measures = measures_for(params);
    if (!OFFLOAD(signs())) {
        short_vector(backend, params, z, job->point, tercel_job_ring(job));
        TERCEL_OBSERVE(TERCEL_EVENT_SHORT_VECTOR, s2, n * sizeof *s2);
        measures.s1 = backend->ring_measure(s1, measures.s1_limit, n);
        measures.s2 = backend->ring_measure(s2, measures.s2_limit, n);
    } else if (!OFFLOAD(short_vector(&measures, z, job->point, tercel_job_ring(job), n))) {
        return TERCEL_ERR_FAULT;
    }

    const tercel_measure m1 = measures.s1, m2 = measures.s2;
    /* Public: the norm and length of (s1, s2), whose distribution is the same for every key. */
    bool accepted = declassify_is_zero(too_long(params, m1, m2) |
                                       tercel_overflows_form(backend, params, s2, signer->form));
    TERCEL_OBSERVE(TERCEL_EVENT_ACCEPT, &accepted, sizeof accepted);
    if (!accepted) {
        /* Chance never doubles the norm. Retrying after a fault could sign one point twice. */
        const uint32_t bound = norm_bound_of(params), either = m1.squared_norm | m2.squared_norm;
        const uint32_t excess = either | (2 * bound - m1.squared_norm - m2.squared_norm);
        /* Public: the caller is told of a fault, and without one this is always 0. */
        return declassify(excess >> 31) ? TERCEL_ERR_FAULT : TERCEL_ERR_DOES_NOT_FIT;
    }

    /* Public: it is the signature. */
    TERCEL_DECLASSIFY(s2, n * sizeof *s2);
    size_t len =
        tercel_encode_signature(backend, params, job->encoding, signer->nonce, s2, signer->form);
    job->signature = (tercel_signature){job->encoding, len, signer->form};
    return TERCEL_OK;
}

#endif
