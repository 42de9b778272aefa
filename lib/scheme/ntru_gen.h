/* Finding a private basis: short f, g, F and G with f G - g F = q. */
#ifndef TERCEL_SCHEME_NTRU_GEN_H
#define TERCEL_SCHEME_NTRU_GEN_H

#include "revision/keygen.h"
#include "scheme/params.h"

const tercel_keygen_rules *tercel_keygen_rules_of(const tercel_params *params);

/* On success f, g and F are the first 3n bytes of work, as int8. work is 64-byte aligned, has
 * TERCEL_KEYGEN_WORK_BYTES, and is left full of secrets. Only faulty hardware fails. */
typedef bool basis_finder(const tercel_backend *backend, const tercel_params *params,
                          const uint8_t *seed, size_t seed_len, void *work);

/* A key with the scheme's distribution. The seed must be fresh randomness. */
basis_finder tercel_find_fresh_basis;

/* The reference implementation's key for that seed, for a revision that has one. */
basis_finder tercel_find_seeded_basis;

#endif
