/* NTRUSolve for keys from a seed: the equation f G - g F = q, in constant time for the pairs that
 * it solves. */
#ifndef TERCEL_NTRU_SOLVE_H
#define TERCEL_NTRU_SOLVE_H

#include "ntru/candidate.h"
#include "ntru/kernels.h"

/* work is 64-byte aligned and starts with f and g, 2^logn int8 each, for logn 9 or 10. Both have an
 * odd sum and pass the norm tests. Appends the reduced F. Returns false if there is none with F and
 * G within +-127, and for the other pairs that the reference implementation gives up on. */
bool tercel_ntru_solve(const tercel_backend *backend, unsigned logn, void *work);

#endif
