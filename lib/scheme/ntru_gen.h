/* Finding a private basis: short f, g, F and G with f G - g F = q. */
#ifndef TERCEL_SCHEME_NTRU_GEN_H
#define TERCEL_SCHEME_NTRU_GEN_H

#include "revision/keygen.h"
#include "scheme/params.h"

const tercel_keygen_rules *tercel_keygen_rules_of(const tercel_params *params);

/* On success f, g and F are the first 3n bytes of work, as int8. work is 64-byte aligned, has at
 * least TERCEL_KEYGEN_WORK_BYTES, and is left full of secrets. The key depends on
 * neither work_len nor the back end.
 *
 * With follow_reference (if the revision has that) it is the reference implementation's key for
 * that seed. Without, it has the scheme's distribution, and the seed must be fresh randomness. */
tercel_result tercel_find_basis(const tercel_backend *backend, tercel_scheme scheme,
                                const uint8_t *seed, size_t seed_len, bool follow_reference,
                                void *work, size_t work_len);

#endif
