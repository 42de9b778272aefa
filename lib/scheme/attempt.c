#include "scheme/attempt.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

const int16_t *tercel_lane_ring(const tercel_sign_lane *lane) {
    const tercel_private_key *key = &lane->signer->key;
    return key->prepared ? prepared_ring(key->data) : lane->ring;
}

/* Leaves z0 and z1 in the space, and the key's ring array where tercel_lane_ring finds it. */
static tercel_result sample(const tercel_backend *backend, tercel_sign_lane *lane,
                            const tercel_sign_space *space) {
    const tercel_params *params = lane->signer->params;
    const tercel_sampling_rules *rules = &params->rules;
    const tercel_private_key *key = &lane->signer->key;
    const size_t n = degree_of(params);
    const f64 *expanded = key->prepared ? prepared_floats(key->data, n) : space->expanded;
    if (!key->prepared) {
        int8_t *small = (int8_t *)space->z;
        tercel_result result =
            tercel_load_private_key(backend, params, small, lane->ring, key, space->scratch);
        if (result == TERCEL_OK) {
            result = tercel_check_key_hash(backend, params, key, lane->ring, space->scratch);
        }
        if (result != TERCEL_OK) {
            return result;
        }
        const tercel_basis basis = basis_in(small, n);
        if (expanded == NULL || backend->rebuilds_elsewhere) {
            if (!backend->sample_lattice_rebuilding(space->z, lane->point, &basis, rules,
                                                    &lane->generator, space->scratch)) {
                return TERCEL_ERR_KEY_INVALID;
            }
            if (backend->rebuilds_elsewhere) {
                return TERCEL_OK;
            }
            /* The walk needed the ring array's memory. */
            small = (int8_t *)lane->ring + RING_BYTES(n);
            return tercel_load_private_key(backend, params, small, lane->ring, key, space->scratch);
        }
        if (!backend->expand_key(space->expanded, &basis, rules, space->scratch)) {
            return TERCEL_ERR_KEY_INVALID;
        }
    }
    backend->sample_lattice(space->z, lane->point, expanded, rules, &lane->generator,
                            space->scratch);
    return TERCEL_OK;
}

/* Replaces (z0, z1) by (s2, s1), with s2 = z0 f + z1 F and s1 = c - s2 h, centred mod q. Both are
 * far smaller than q, so these are the integers that the reference rounds from its inverse FFT. */
static void short_vector(const tercel_backend *backend, const tercel_params *params, int16_t *z,
                         const int16_t *c, const int16_t *ring) {
    const unsigned logn = params->rules.logn;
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

static void before_sampling(tercel_sign_lane *lane, const tercel_sign_space *space) {
    TERCEL_OBSERVE(TERCEL_EVENT_HASHED_POINT, lane->point,
                   degree_of(lane->signer->params) * sizeof *lane->point);
    lane->generator.plain = space->plain_sampler;
}

tercel_result tercel_attempt(const tercel_backend *backend, tercel_sign_lane *lane,
                             const tercel_sign_space *space) {
    before_sampling(lane, space);
    const tercel_result result = sample(backend, lane, space);
    return result == TERCEL_OK ? tercel_conclude_attempt(backend, lane, space->z) : result;
}

size_t tercel_sample_lanes(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                           size_t count, const tercel_sign_space *space) {
    size_t ways = 0;
    while (ways < min_size(count, backend->walk_ways) && lanes[ways]->signer->key.prepared) {
        ways++;
    }
    if (ways < 2) {
        return 0;
    }
    const tercel_params *params = lanes[0]->signer->params;
    const int16_t *points[MAX_WAYS];
    const f64 *expanded[MAX_WAYS];
    tercel_generator *generators[MAX_WAYS];
    for (size_t k = 0; k < ways; k++) {
        before_sampling(lanes[k], space);
        points[k] = lanes[k]->point;
        expanded[k] = prepared_floats(lanes[k]->signer->key.data, degree_of(params));
        generators[k] = &lanes[k]->generator;
    }
    backend->sample_lattices(space->z, points, expanded, &params->rules, generators, space->scratch,
                             ways);
    return ways;
}

tercel_result tercel_conclude_attempt(const tercel_backend *backend, tercel_sign_lane *lane,
                                      int16_t *z) {
    const tercel_signer *signer = lane->signer;
    const tercel_params *params = signer->params;
    const size_t n = degree_of(params);
    int16_t *s2 = z, *s1 = z + n;

    TERCEL_OBSERVE(TERCEL_EVENT_LATTICE, z, 2 * n * sizeof *z);
    short_vector(backend, params, z, lane->point, tercel_lane_ring(lane));
    TERCEL_OBSERVE(TERCEL_EVENT_SHORT_VECTOR, s2, n * sizeof *s2);

    const tercel_measure m1 = backend->ring_measure(s1, params->revision->s1_limit, n);
    const tercel_measure m2 = backend->ring_measure(s2, params->revision->s2_limit, n);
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
        tercel_encode_signature(backend, params, lane->encoding, signer->nonce, s2, signer->form);
    lane->signature = (tercel_signature){lane->encoding, len, signer->form};
    return TERCEL_OK;
}

#endif
