/* The equation s1 = c - s2 h mod q. In use, a polynomial h is its *multiplier*: NTT(h) R / n,
 * centred, so that one Montgomery product and an unscaled inverse NTT multiply by it. */
#ifndef TERCEL_RING_EQUATION_H
#define TERCEL_RING_EQUATION_H

#include "arch/offload.h"
#include "hash/shake.h"
#include "tercel/tercel.h"

/* The factor for ring_scale that turns NTT(a) into a's multiplier: R^2 / n, centred. */
static inline int16_t multiplier_factor(unsigned logn) {
    return logn == 9 ? R_MOD_Q * 128 % Q - Q : R_MOD_Q * 64 % Q;
}

/* Replaces h, given as coefficients or as its NTT, by its multiplier. */
void tercel_to_multiplier(const tercel_backend *backend, int16_t *h, tercel_key_domain domain,
                          unsigned logn);

typedef struct {
    int16_t *work;             /* s2, then h unless that is given below, then POINT_SLACK more */
    const int16_t *multiplier; /* of h, or NULL */
    tercel_shake *sponge;      /* of the hashed point, padded and unread */
    bool constant_time;        /* for a secret message */
    tercel_vector_measures measures;
} tercel_ring_equation;

/* Measures s1 and s2 of up to MAX_WAYS equations. `domain` is that of each h in the work memory.
 * False after a fault. */
bool tercel_measure_equations(const tercel_backend *backend, tercel_ring_equation equations[],
                              size_t count, tercel_key_domain domain, unsigned logn,
                              tercel_bit_order order);

#endif
