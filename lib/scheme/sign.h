/* Signing. A *signer* (revision/signing.h) hashes a message. Finishing it takes a *job*, which is
 * its share of the work memory. A *group* is 1 to MAX_WAYS signers of one scheme and engine, whose
 * hashes run side by side. */
#ifndef TERCEL_SCHEME_SIGN_H
#define TERCEL_SCHEME_SIGN_H

#include "base/arena.h"
#include "revision/signing.h"
#include "scheme/message.h"
#include "scheme/signature.h"

const tercel_signing *tercel_signing_of(const tercel_params *params);

static inline const tercel_sampling_rules *rules_of(const tercel_params *params) {
    return &tercel_signing_of(params)->rules[params->logn - 9];
}

static inline const tercel_engine *engine_of(const tercel_backend *backend,
                                             const tercel_signer *signer) {
    return tercel_engine_named(backend, signer->flags);
}

/* A message, or a piece of one. */
typedef struct {
    const tercel_options *options;
    const uint8_t *data;
    size_t len;
} tercel_message_part;

/* ---- signer.c: hashing ---- */

/* Starts signers whose randomness has been drawn; gives them their messages, or pieces. */
void tercel_start_signers(const tercel_backend *backend, tercel_signer *const signers[],
                          const tercel_message_part messages[], size_t count);
void tercel_update_signers(const tercel_backend *backend, tercel_signer *const signers[],
                           const tercel_message_part messages[], size_t count);

void tercel_end_messages(const tercel_backend *backend, tercel_sign_job *const jobs[],
                         size_t count);

/* Gives each job the nonce, the hashed point and the generator of attempt 0, 1, ... */
void tercel_begin_attempts(const tercel_backend *backend, tercel_sign_job *const jobs[],
                           size_t count, unsigned attempt);

/* Of what the last check takes on trust: the ended message, and a nonce that went into it. */
tercel_checksum tercel_message_checksum(const tercel_signer *signer);

#define OBSERVE_SIGNER(event, signer) \
    TERCEL_OBSERVE(event, &(signer)->message, sizeof *(signer) - offsetof(tercel_signer, message))

/* ---- sign.c: the loop ---- */

/* Places a job for each signer in `work`, and leaves in it a result and, with TERCEL_OK, a verified
 * signature. Returns the end of the memory that it used. */
uint8_t *tercel_finish_signers(const tercel_backend *backend, tercel_sign_job *jobs[],
                               tercel_signer *const signers[], size_t count, tercel_arena work);

/* The same without the verification. */
uint8_t *tercel_sign_unchecked(const tercel_backend *backend, tercel_sign_job *jobs[],
                               tercel_signer *const signers[], size_t count, tercel_arena work);

/* Makes attempts from number `first` on, until one is good. */
tercel_result tercel_sign_job_from(const tercel_backend *backend, tercel_sign_job *job,
                                   unsigned first);

typedef enum { ATTEMPT_SIGNED, ATTEMPT_TOO_LONG, ATTEMPT_FAULTY } tercel_attempt_outcome;

/* From an attempt's samples to its encoded signature. */
tercel_attempt_outcome tercel_conclude_attempt(const tercel_backend *backend, tercel_sign_job *job);

/* ---- sample.c: from a key, in any memory mode, to an attempt's samples ---- */

tercel_result tercel_sample(const tercel_backend *backend, tercel_sign_job *job);

/* Fills in the job's ring array and expanded key, from an encoded key. */
tercel_result tercel_expand_job_key(const tercel_backend *backend, tercel_sign_job *job);

/* ---- sign_memory.c ---- */

/* The least work memory for one signature by this signer. */
size_t tercel_least_sign_work(const tercel_signer *signer);

/* Takes each signer's job from work memory that is known to be enough. */
void tercel_place_jobs(tercel_sign_job *jobs[], const tercel_engine *engine,
                       tercel_signer *const signers[], size_t count, tercel_arena *work);

/* ---- sign_batch.c: sets each job's result, with first attempts that run together ---- */

void tercel_sign_group(const tercel_backend *backend, tercel_sign_job *const jobs[], size_t count);

/* ---- sign_check.c ---- */

/* Whether a short vector's squared norm is what its samples predict, and not absurdly small. */
bool tercel_length_is_plausible(const tercel_sign_job *job, uint32_t squared_norm);

/* Verifies each signature from its bytes, with a point that is hashed afresh. */
void tercel_check_signatures(const tercel_backend *backend, tercel_sign_job *const jobs[],
                             size_t count);

/* ---- sign_twice.c: the calls above, for a revision that signs twice ---- */

static inline bool has_twin(const tercel_signer *signer) {
#ifdef TERCEL_NO_BINARY64 /* no such revision has an engine */
    (void)signer;
    return false;
#else
    return tercel_signing_of(signer->params)->signs_twice;
#endif
}

/* The twins are an array at the start of the work memory, and their jobs start this far after. */
#define TWIN_SHIFT_BYTES 320

/* Makes the twins, and starts and updates both of each pair. */
void tercel_hash_twice(const tercel_backend *backend, tercel_signer *const signers[],
                       const tercel_message_part messages[], size_t count, tercel_arena work);

void tercel_update_twins(const tercel_backend *backend, tercel_signer *signer, tercel_signer *twin,
                         const uint8_t *data, size_t len);

uint8_t *tercel_finish_twice(const tercel_backend *backend, tercel_sign_job *jobs[],
                             tercel_signer *const signers[], size_t count, tercel_arena work);

#endif
