/* NTRUSolve for fresh keys, in constant time for the pairs that it solves. It solves a few pairs
 * that the reference gives up on, so a key from a seed needs ntru/solve.h instead. */
#ifndef TERCEL_NTRU_FRESH_SOLVER_H
#define TERCEL_NTRU_FRESH_SOLVER_H

#include "ntru/fresh_kernels.h"

/* work is as tercel_passes_tests leaves it. Appends F to f and g. Returns false if it finds no F
 * and G within +-127. */
bool tercel_solve_fresh(const tercel_backend *backend, unsigned logn, void *work);

/* At degree 1: phi = F / f mod 1, where f G - g F = q, as a fraction that is within about
 * 2^-160 / f^2. Both f and g are odd and positive, with at most `bits` bits. False if they have a
 * common factor. */
bool tercel_bottom_fraction(const bigpoly *phi, const bigpoly *f, const bigpoly *g, size_t bits,
                            tercel_arena arena);

#endif
