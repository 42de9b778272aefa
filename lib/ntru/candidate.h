/* From a candidate (f, g) to a basis. */
#ifndef TERCEL_NTRU_CANDIDATE_H
#define TERCEL_NTRU_CANDIDATE_H

#include "arch/backend.h"

/* work starts with f and g, each with an odd sum, and is as tercel_ntru_solve needs it. Applies the
 * tests and appends F, or returns false. The limit is on the squared norm of the second
 * Gram-Schmidt vector, over q^2, as a binary64 pattern. */
bool tercel_complete_basis(const tercel_backend *backend, unsigned logn, uint64_t orthogonal_limit,
                           void *work);

#endif
