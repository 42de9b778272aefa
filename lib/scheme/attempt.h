/* One attempt at a signature, from a lane's hashed point and generator. */
#ifndef TERCEL_SCHEME_ATTEMPT_H
#define TERCEL_SCHEME_ATTEMPT_H

#include "scheme/signer.h"

/* TERCEL_OK with the lane's signature encoded, or TERCEL_ERR_DOES_NOT_FIT to ask for another
 * attempt, or an error in the key, or a fault. */
tercel_result tercel_attempt(const tercel_backend *backend, tercel_sign_lane *lane,
                             const tercel_sign_space *space);

/* The key's ring array, after an attempt. */
const int16_t *tercel_lane_ring(const tercel_sign_lane *lane);

#endif
