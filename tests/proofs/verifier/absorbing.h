/* In the sources that include this first, tercel_shake_transfer only absorbs. There it gives way to
 * the contract that WP proves of it. */
#ifndef PROOFS_VERIFIER_ABSORBING_H
#define PROOFS_VERIFIER_ABSORBING_H

#include "hash/shake.h"

/* clang-format off */
/*@ requires count == 1 && IS_ABSORBING(transfers);
    requires transfers->len == 0 || \initialized(transfers->in + (0 .. transfers->len - 1));
    assigns transfers->in \from transfers->in;
    assigns transfers->len, transfers->sponge->position, STATE(transfers->sponge) \from \nothing;
    ensures transfers->sponge->position <= SHAKE_RATE; */
void absorb_transfer(const tercel_backend *backend, tercel_transfer transfers[], size_t count);
/* clang-format on */

#define tercel_shake_transfer absorb_transfer

#endif
