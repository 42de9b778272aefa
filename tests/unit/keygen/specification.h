/* What the specifications say about keys, written plainly and slowly. */
#ifndef TESTS_KEYGEN_SPECIFICATION_H
#define TESTS_KEYGEN_SPECIFICATION_H

#include "harness.h"
#include "hash/shake.h"

bool has_odd_sum(const int8_t *a, size_t n);

/* Checks every condition on the key (f, g, F), and finds G. */
void check_basis(const int8_t *fgF, int8_t *G, size_t n, bool fn_dsa);

int8_t fn_dsa_coefficient(size_t n, uint16_t word);

/* Draws from the stream as FN-DSA does, until the library completes a candidate. */
void next_fn_dsa_key(const tercel_backend *backend, tercel_scheme scheme, tercel_shake *stream,
                     int8_t *work);

#endif
