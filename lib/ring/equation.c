#include "ring/equation.h"

#include "ring/hash_to_point.h"

void tercel_to_multiplier(const tercel_backend *backend, int16_t *h, tercel_key_domain domain,
                          unsigned logn) {
    if (domain == KEY_COEFFICIENTS) {
        backend->ntt(h, logn);
    }
    backend->ring_scale(h, h, multiplier_factor(logn), (size_t)1 << logn);
}

bool tercel_measure_equations(const tercel_backend *backend, tercel_ring_equation equations[],
                              size_t count, tercel_key_domain domain, unsigned logn,
                              tercel_bit_order order) {
    const size_t n = (size_t)1 << logn;
    if (OFFLOAD(verifies())) {
        bool sound = true;
        for (tercel_ring_equation *e = equations; e != equations + count; e++) {
            const bool given = e->multiplier != NULL;
            sound &= OFFLOAD(
                measure_equation(&e->measures, e->work, given ? e->multiplier : e->work + n,
                                 given ? KEY_MULTIPLIER : domain, e->sponge->state, n, order));
        }
        return sound;
    }
    tercel_point_request requests[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_ring_equation *e = &equations[i];
        int16_t *s2 = e->work, *h = e->work + n;
        if (e->multiplier == NULL) {
            tercel_to_multiplier(backend, h, domain, logn);
        }
        e->measures.s2 = backend->ring_measure(s2, e->measures.s2_limit, n);
        backend->ntt(s2, logn);
        backend->ring_multiply(s2, s2, e->multiplier != NULL ? e->multiplier : h, n);
        backend->inverse_ntt(s2, logn);
        requests[i] = (tercel_point_request){e->work + n, e->sponge, e->constant_time};
    }
    if (count > 0) {
        tercel_hash_to_points(backend, n, order, requests, count); /* Verify's step 1 */
    }
    for (size_t i = 0; i < count; i++) {
        tercel_ring_equation *e = &equations[i];
        backend->ring_subtract(e->work, e->work + n, e->work, n); /* step 5 */
        e->measures.s1 = backend->ring_measure(e->work, e->measures.s1_limit, n);
    }
    return true;
}
