/* Finding a private basis: short f, g, F and G with f G - g F = q. */
#ifndef TERCEL_SCHEME_KEYGEN_H
#define TERCEL_SCHEME_KEYGEN_H

#include <tercel/tercel.h>

#include "math/backend.h"

/* On success f, g and F are the first 3n bytes of work, as int8. work is 64-byte aligned, has at
 * least TERCEL_KEYGEN_WORK_BYTES, and is left full of secrets. The key depends on
 * neither work_len nor the back end.
 *
 * With follow_reference (Falcon only) it is the reference implementation's key for that seed.
 * Without, it has the scheme's distribution, and the seed must be fresh randomness. */
tercel_result tercel_find_basis(const tercel_backend *backend, tercel_scheme scheme,
                                const uint8_t *seed, size_t seed_len, bool follow_reference,
                                void *work, size_t work_len);

/* One candidate: work starts with f and g, each with an odd sum. Applies the scheme's tests and
 * appends F, or returns false. */
bool tercel_complete_basis(const tercel_backend *backend, tercel_scheme scheme, void *work);

#endif
