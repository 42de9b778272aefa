#ifndef TESTS_UNIT_VERDICTS_H
#define TESTS_UNIT_VERDICTS_H

#include "fixtures.h"

/* The plain verifier's result, for a signature in any form. It also checks that the library gives
 * the same, alone and in a batch, with the key encoded and prepared, in each variant of the back
 * end. */
tercel_result verify_every_way(const blob *signature, const tercel_public_key *key,
                               const blob *message, const tercel_options *options);

#endif
