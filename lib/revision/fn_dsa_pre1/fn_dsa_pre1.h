/* Provisional FN-DSA, as in version 0.4.0 of the fn-dsa crate. This is not FIPS 206.
 *
 *   mu    = XOF(key hash || 0 or 1 || context length || context || [OID] || message or digest)
 *   point = HashToPoint(nonce || mu)
 *
 * An ended message keeps mu in its sponge, absorbed but not permuted. An external mu arrives there
 * like any other input. */
#ifndef TERCEL_REVISION_FN_DSA_PRE1_FN_DSA_PRE1_H
#define TERCEL_REVISION_FN_DSA_PRE1_FN_DSA_PRE1_H

#include "base/bytes.h"
#include "revision/revision.h"

static inline void copy_mu(uint8_t mu[TERCEL_MU_BYTES], const tercel_message *message) {
    /*@ eva: loop unroll 8; */
    for (size_t i = 0; i < TERCEL_MU_BYTES / 8; i++) {
        store_le64(mu + 8 * i, message->sponge.state[i]);
    }
}

extern const uint64_t tercel_fn_dsa_512_tails[17], tercel_fn_dsa_1024_tails[12];

#endif
