/* The steps mod q that involve a private key. A key is loaded into two arrays:
 *   small, 4n int8_t:  f, g, F and G;
 *   ring, 3n int16_t:  the multipliers (ring/equation.h) of h, f and -F. */
#ifndef TERCEL_RING_BASIS_H
#define TERCEL_RING_BASIS_H

#include "ring/equation.h"

#define SMALL_BYTES(n) (4 * (size_t)(n))
#define RING_BYTES(n) (6 * (size_t)(n))

static inline tercel_basis basis_in(const int8_t *small, size_t n) {
    return (tercel_basis){small, small + n, small + 2 * n, small + 3 * n};
}

/* From f, g and F, fills in G = h F and the ring array, with h = g / f (Keygen's step 9). The key
 * is invalid unless f is invertible, and (f, g) and G are short. The scratch has n values. */
tercel_result tercel_complete_key(const tercel_backend *backend, int8_t *small, int16_t *ring,
                                  unsigned logn, int16_t *scratch);

/* Writes c a mod q, or minus that, in [0, q). It overwrites c. */
void tercel_multiply_point(const tercel_backend *backend, int16_t *out, int16_t *c, const int8_t *a,
                           bool negate, unsigned logn);

/* Replaces (z0, z1) by s2 = z0 f + z1 F, and measures that and s1 = c - s2 h, both centred mod q.
 * They are far smaller than q, so these are the integers that the reference rounds from its inverse
 * FFT. False after a fault. */
bool tercel_short_vector(const tercel_backend *backend, tercel_vector_measures *measures,
                         int16_t *vector, const int16_t *point, const int16_t *ring, unsigned logn);

/* The same from s2 itself, in the first half of the vector. It never fails. */
bool tercel_complete_short_vector(const tercel_backend *backend, tercel_vector_measures *measures,
                                  int16_t *vector, const int16_t *point, const int16_t *ring,
                                  unsigned logn);

#endif
