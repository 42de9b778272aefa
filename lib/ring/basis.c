#include "ring/basis.h"

#ifndef TERCEL_VERIFY_ONLY

#include "base/secret.h"

#define FG_NORM_BOUND 16822 /* 1.17^2 q, rounded down */

/* Nonzero, a secret, for an invalid key. */
static uint32_t complete_key(const tercel_backend *backend, int8_t *small, int16_t *ring,
                             unsigned logn, int16_t *scratch) {
    const size_t n = (size_t)1 << logn;
    int16_t *h = ring, *f = ring + n, *F = ring + 2 * n;

    key_kernels_of(backend)->ring_from_small(f, small, n);
    key_kernels_of(backend)->ring_from_small(h, small + n, n);
    key_kernels_of(backend)->ring_from_small(F, small + 2 * n, n);
    uint32_t invalid = (FG_NORM_BOUND - backend->ring_measure(ring, 0, 2 * n).squared_norm) >> 31;
    for (size_t i = 0; i < 3; i++) {
        backend->ntt(ring + i * n, logn);
    }
    invalid |= key_kernels_of(backend)->ring_invert(scratch, f, n);
    backend->ring_multiply(h, h, scratch, n);
    backend->ring_scale(h, h, (int16_t)(0x10000 >> logn), n);

    backend->ring_multiply(scratch, F, h, n);
    backend->inverse_ntt(scratch, logn);
    backend->ring_scale(scratch, scratch, R_MOD_Q, n);
    invalid |= backend->ring_measure(scratch, INT8_MAX, n).beyond_limit;
    for (size_t i = 0; i < n; i++) {
        small[3 * n + i] = (int8_t)scratch[i];
    }

    backend->ring_scale(f, f, multiplier_factor(logn), n);
    backend->ring_scale(F, F, (int16_t)-multiplier_factor(logn), n);
    return invalid;
}

tercel_result tercel_complete_key(const tercel_backend *backend, int8_t *small, int16_t *ring,
                                  unsigned logn, int16_t *scratch) {
    const size_t n = (size_t)1 << logn;
    uint32_t invalid = 1;
    if (!OFFLOAD(signs())) {
        invalid = complete_key(backend, small, ring, logn, scratch);
    } else if (!OFFLOAD(complete_basis(&invalid, small, ring, n, FG_NORM_BOUND))) {
        return TERCEL_ERR_FAULT;
    }
    /* Public: h is the public key. */
    TERCEL_DECLASSIFY(ring, n * sizeof *ring);
    /* Public: the same for every valid key. */
    return declassify_is_zero(invalid) ? TERCEL_OK : TERCEL_ERR_KEY_INVALID;
}

#ifndef TERCEL_NO_SIGN
void tercel_multiply_point(const tercel_backend *backend, int16_t *out, int16_t *c, const int8_t *a,
                           bool negate, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    key_kernels_of(backend)->ring_from_small(out, a, n);
    tercel_to_multiplier(backend, out, KEY_COEFFICIENTS, logn);
    backend->ntt(c, logn);
    backend->ring_multiply(out, c, out, n);
    backend->inverse_ntt(out, logn);
    backend->ring_scale(out, out, negate ? -R_MOD_Q : R_MOD_Q, n);
    for (size_t i = 0; i < n; i++) {
        out[i] = (int16_t)(out[i] + (int32_t)(Q & sign_mask((uint32_t)out[i])));
    }
}

/* Takes s2, not yet centred, and after it NTT(s2), which becomes s1. */
static bool measure_short_vector(const tercel_backend *backend, tercel_vector_measures *measures,
                                 int16_t *s2, const int16_t *point, const int16_t *h,
                                 unsigned logn) {
    const size_t n = (size_t)1 << logn;
    int16_t *s1 = s2 + n;
    backend->ring_multiply(s1, s1, h, n);
    backend->inverse_ntt(s1, logn);
    backend->ring_subtract(s1, point, s1, n);
    backend->ring_scale(s2, s2, R_MOD_Q, n);
    TERCEL_OBSERVE(TERCEL_EVENT_SHORT_VECTOR, s2, n * sizeof *s2);
    measures->s1 = backend->ring_measure(s1, measures->s1_limit, n);
    measures->s2 = backend->ring_measure(s2, measures->s2_limit, n);
    return true;
}

bool tercel_complete_short_vector(const tercel_backend *backend, tercel_vector_measures *measures,
                                  int16_t *vector, const int16_t *point, const int16_t *ring,
                                  unsigned logn) {
    const size_t n = (size_t)1 << logn;
    backend->ntt(memcpy(vector + n, vector, n * sizeof *vector), logn);
    return measure_short_vector(backend, measures, vector, point, ring, logn);
}

bool tercel_short_vector(const tercel_backend *backend, tercel_vector_measures *measures,
                         int16_t *vector, const int16_t *point, const int16_t *ring,
                         unsigned logn) {
    const size_t n = (size_t)1 << logn;
    int16_t *s2 = vector, *s1 = vector + n;
    if (OFFLOAD(signs())) {
        return OFFLOAD(short_vector(measures, vector, point, ring, n));
    }
    backend->ntt(vector, logn);
    backend->ntt(vector + n, logn);
    backend->ring_multiply(vector, vector, ring + n, 2 * n);
    backend->ring_subtract(s2, vector, vector + n, n); /* NTT(s2) / n */

    const int16_t n_times_r = logn == 9 ? R_MOD_Q * 512 % Q : R_MOD_Q * 1024 % Q - Q;
    backend->ring_scale(s1, s2, n_times_r, n);
    backend->inverse_ntt(s2, logn);
    return measure_short_vector(backend, measures, vector, point, ring, logn);
}
#endif

#endif
