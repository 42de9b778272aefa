/* What list_keys.c needs from an implementation. */
#ifndef TESTS_KEYGEN_LIST_KEYS_H
#define TESTS_KEYGEN_LIST_KEYS_H

#include <stddef.h>
#include <stdint.h>

/* The Falcon key for a seed: f, g and F, 2^logn bytes each. Exits on failure. */
const int8_t *basis_from_seed(unsigned logn, const uint8_t *seed, size_t seed_len);

#endif
