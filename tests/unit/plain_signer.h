/* The plain signer of tests/reference, on the tests' own types. */
#ifndef TESTS_UNIT_PLAIN_SIGNER_H
#define TESTS_UNIT_PLAIN_SIGNER_H

#include "../reference/reference.h"
#include "fixtures.h"

/* Skips the test if not. */
bool reference_is_exact(void);

ref_scheme describe_scheme(tercel_scheme scheme);
ref_message describe_message(const blob *message, const tercel_options *options);

/* With the reference engine, unless the options name another. Also checks that it derives the same
 * public key, and verifies its own signature. */
void sign_plainly(blob *signature, const key_pair *keys, const blob *message,
                  const tercel_options *options, const ref_randomness *randomness);

/* Whether a known answer should go through the plain signer too: it need not for every back end. */
bool plain_signer_takes_a_turn(void);

#endif
