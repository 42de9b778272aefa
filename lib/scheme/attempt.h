/* One attempt at a signature, from a job's hashed point and generator. */
#ifndef TERCEL_SCHEME_ATTEMPT_H
#define TERCEL_SCHEME_ATTEMPT_H

#include "scheme/signer.h"

/* TERCEL_OK with the job's signature encoded, or TERCEL_ERR_DOES_NOT_FIT to ask for another
 * attempt, or an error in the key, or a fault. */
tercel_result tercel_attempt(const tercel_backend *backend, tercel_sign_job *job,
                             const tercel_sign_space *space);

/* The same in two steps, for a batch. The first samples for as many leading jobs as have valid keys
 * and fit the back end and the memory, into 2n values each of the space's z, and counts them. An
 * encoded key that several of them share is expanded once. */
size_t tercel_sample_jobs(const tercel_backend *backend, tercel_sign_job *const jobs[],
                          size_t count, const tercel_sign_space *space);
tercel_result tercel_conclude_attempt(const tercel_backend *backend, tercel_sign_job *job,
                                      int16_t *z);

/* The key's ring array, after an attempt. */
const int16_t *tercel_job_ring(const tercel_sign_job *job);

#endif
