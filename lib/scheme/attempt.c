#include "scheme/attempt.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

const int16_t *tercel_job_ring(const tercel_sign_job *job) {
    const tercel_private_key *key = &job->signer->key;
    return key->prepared ? prepared_ring(key->data) : job->ring;
}

/* Leaves z0 and z1 in the space, and the key's ring array where tercel_job_ring finds it. */
static tercel_result sample(const tercel_backend *backend, tercel_sign_job *job,
                            const tercel_sign_space *space) {
    const tercel_params *params = job->signer->params;
    const tercel_sampling_rules *rules = rules_of(params);
    const tercel_engine *engine = choose_engine(backend, in_fixed_point(job->signer));
    const tercel_private_key *key = &job->signer->key;
    const size_t n = degree_of(params);
    const void *expanded = key->prepared ? prepared_expansion(key->data, n) : space->expanded;
    if (!key->prepared) {
        int8_t *small = (int8_t *)space->z;
        tercel_result result =
            tercel_load_private_key(backend, params, small, job->ring, key, space->scratch);
        if (result == TERCEL_OK) {
            result = tercel_check_key_hash(backend, params, key, job->ring, space->scratch);
        }
        if (result != TERCEL_OK) {
            return result;
        }
        const tercel_basis basis = basis_in(small, n);
        if (expanded == NULL || engine->rebuilds_elsewhere) {
            if (!engine->sample_lattice_rebuilding(space->z, job->point, &basis, rules,
                                                   &job->generator, space->scratch)) {
                return TERCEL_ERR_KEY_INVALID;
            }
            if (engine->rebuilds_elsewhere) {
                return TERCEL_OK;
            }
            /* The walk needed the ring array's memory. */
            small = (int8_t *)job->ring + RING_BYTES(n);
            return tercel_load_private_key(backend, params, small, job->ring, key, space->scratch);
        }
        if (!engine->expand_key(space->expanded, &basis, rules, space->scratch)) {
            return TERCEL_ERR_KEY_INVALID;
        }
    }
    engine->sample_lattice(space->z, job->point, expanded, rules, &job->generator, space->scratch);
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

size_t tercel_sample_jobs(const tercel_backend *backend, tercel_sign_job *const jobs[],
                          size_t count, const tercel_sign_space *space) {
    const bool fixed_point = in_fixed_point(jobs[0]->signer);
    const tercel_engine *engine = choose_engine(backend, fixed_point);
    size_t ways = 0;
    while (ways < min_size(count, engine->walk_ways) && jobs[ways]->signer->key.prepared &&
           in_fixed_point(jobs[ways]->signer) == fixed_point) {
        ways++;
    }
    if (ways < 2 || 4 * ways <= engine->walk_ways) { /* too few to pay for the empty lanes */
        return 0;
    }
    const tercel_params *params = jobs[0]->signer->params;
    const int16_t *points[MAX_WAYS];
    const void *expanded[MAX_WAYS];
    tercel_generator *generators[MAX_WAYS];
    for (size_t k = 0; k < ways; k++) {
        before_sampling(jobs[k], space);
        points[k] = jobs[k]->point;
        expanded[k] = prepared_expansion(jobs[k]->signer->key.data, degree_of(params));
        generators[k] = &jobs[k]->generator;
    }
    engine->sample_lattices(space->z, points, expanded, rules_of(params), generators,
                            space->scratch, ways);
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
