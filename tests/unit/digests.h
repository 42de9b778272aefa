/* What the known-answer procedures need besides the library: SHA-2, SHA-3 and NIST's generator.
 * They are here because most cross targets have no cryptographic library. */
#ifndef TESTS_UNIT_DIGESTS_H
#define TESTS_UNIT_DIGESTS_H

#include "harness.h"

/* The digest that FN-DSA takes for a pre-hash. Returns its length. */
size_t digest_of(uint8_t out[64], tercel_input kind, const uint8_t *data, size_t len);

/* Compares with lower-case hex, and prints the digest if it differs. */
bool sha256_is(const void *data, size_t len, const char *hex);

/* AES-256 CTR_DRBG without a derivation function. */
typedef struct {
    uint8_t key_and_counter[48];
} drbg;

void drbg_start(drbg *state, const uint8_t seed[48]);
void drbg_request(drbg *state, uint8_t *out, size_t len);

#endif
