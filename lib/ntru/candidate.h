/* NTRUGen's tests of a candidate. work starts with f and g, 2^logn int8 each and with odd sums. */
#ifndef TERCEL_NTRU_CANDIDATE_H
#define TERCEL_NTRU_CANDIDATE_H

#include "arch/backend.h"
#include "ntru/reject.h"

#define MAX_SQUARED_NORM 16822 /* 1.17^2 q */

/* The 64-byte aligned work memory of key generation, and the part of it that the tests use. */
#define NTRU_WORK_BYTES(logn) ((size_t)((logn) == 9 ? 30 : 32) << (logn))
#define NTRU_TEST_BYTES(logn) ((size_t)26 << (logn))

/* The limit is on the squared norm of the second Gram-Schmidt vector, over q^2, as a binary64
 * pattern. Both leave FFT(f) and FFT(g) after f and g. */
ntru_faults tercel_orthogonal_faults(const tercel_backend *backend, unsigned logn, uint64_t limit,
                                     void *work);
bool tercel_passes_tests(const tercel_backend *backend, unsigned logn, uint64_t orthogonal_limit,
                         void *work);

#endif
