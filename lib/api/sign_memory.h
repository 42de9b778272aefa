/* How signing divides its work memory. */
#ifndef TERCEL_API_SIGN_MEMORY_H
#define TERCEL_API_SIGN_MEMORY_H

#include "scheme/signer.h"

/* The least work memory for one signature by this signer. */
static inline size_t least_sign_work(const tercel_signer *signer) {
    const tercel_private_key *key = &signer->key;
    if (in_fixed_point(signer)) {
        return TERCEL_SIGN_FIXED_POINT_WORK_BYTES(key->scheme);
    }
    return key->prepared ? TERCEL_SIGN_PREPARED_WORK_BYTES(key->scheme)
                         : TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(key->scheme);
}

/* These place a job for each signer, and the space, in work memory that is known to be enough.
 * They return the bytes used, to be wiped. */
size_t tercel_place_single(tercel_sign_job **job, tercel_sign_space *space, tercel_signer *signer,
                           void *work, size_t work_len);
size_t tercel_place_group(tercel_sign_job *jobs[], tercel_sign_space *space,
                          tercel_signer *const signers[], size_t count, void *work,
                          size_t work_len);

#endif
