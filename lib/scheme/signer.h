/* Signing of a group: 1 to MAX_WAYS messages under one scheme, hashed side by side. */
#ifndef TERCEL_SCHEME_SIGNER_H
#define TERCEL_SCHEME_SIGNER_H

#include "revision/signing.h"
#include "scheme/message.h"
#include "scheme/signature.h"

const tercel_signing *tercel_signing_of(const tercel_params *params);

static inline const tercel_sampling_rules *rules_of(const tercel_params *params) {
    return &tercel_signing_of(params)->rules[params->logn - 9];
}

static inline bool in_fixed_point(const tercel_signer *signer) {
    return (signer->flags & TERCEL_FLAG_FIXED_POINT) != 0;
}

/* What the jobs use in turn. In a batch, z and the scratch have a part for each. */
typedef struct {
    int16_t *z; /* 2n values; it first holds an encoded key's polynomials */
    void *scratch;
    bool plain_sampler;
} tercel_sign_space;

/* Starts signers whose randomness has been drawn. */
void tercel_start_signers(const tercel_backend *backend, tercel_signer *const signers[],
                          const tercel_options *const options[], size_t count);

/* Starts one from an explicit nonce, already in place, and a seed. */
void tercel_start_seeded_signer(const tercel_backend *backend, tercel_signer *signer,
                                const tercel_options *options, const uint8_t *seed,
                                size_t seed_len);

/* `twin` is for a deterministic signer only. */
void tercel_update_signer(const tercel_backend *backend, tercel_signer *signer, tercel_signer *twin,
                          const uint8_t *data, size_t len);

/* Starts each job's signer, and its twin if it needs one, and gives them the whole message. */
void tercel_hash_whole_messages(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                const tercel_options *const options[], const uint8_t *const data[],
                                const size_t lens[], size_t count);

static inline tercel_signer *twin_of(const tercel_sign_job *job) { return job->spare; }

/* Leaves in each job a result and, with TERCEL_OK, a verified signature. */
void tercel_finish_signers(const tercel_backend *backend, tercel_sign_job *const jobs[],
                           size_t count, const tercel_sign_space *space);

#endif
