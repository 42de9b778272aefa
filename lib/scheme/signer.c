#include "scheme/signer.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/attempt.h"
#include "ring/hash_to_point.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

/* FN-DSA's limit. An attempt fails less than once in 500, so a valid key never reaches it. */
#define MAX_ATTEMPTS 27

_Static_assert(sizeof(tercel_signer) <= SPARE_BYTES, "a twin is in its job's spare memory");

const tercel_signing *tercel_signing_of(const tercel_params *params) {
#define CHOOSE(constant, number, name, revision, ...) \
    IS_SCHEME(params->scheme, constant) ? &tercel_##revision##_signing:
    return TERCEL_SCHEMES(CHOOSE) NULL;
}

#define OBSERVE_SIGNER(event, signer) \
    TERCEL_OBSERVE(event, &(signer)->message, sizeof *(signer) - offsetof(tercel_signer, message))

static void start_message(const tercel_backend *backend, tercel_signer *signer,
                          const tercel_options *options) {
    signer->params->revision->start_message(backend, &signer->message, signer->nonce,
                                            tercel_stored_key_hash(&signer->key), options);
    OBSERVE_SIGNER(TERCEL_EVENT_HASHING, signer);
}

NEVER_INLINE void tercel_start_signers(const tercel_backend *backend,
                                       tercel_signer *const signers[],
                                       const tercel_options *const options[], size_t count) {
    const tercel_signing *signing = tercel_signing_of(signers[0]->params);
    tercel_signer *encoded[MAX_WAYS];
    size_t encoded_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (signers[i]->key.prepared) {
            signers[i]->secret = ((const tercel_prepared_private *)signers[i]->key.data)->secret;
        } else {
            encoded[encoded_count++] = signers[i];
        }
    }
    if (encoded_count > 0) {
        signing->absorb_keys(backend, encoded, encoded_count);
    }
    for (size_t i = 0; i < count; i++) {
        /* All else that such a sponge absorbs has a fixed length, so this sets it apart. */
        if (IS_BUILT(true) && in_fixed_point(signers[i])) {
            tercel_shake_absorb(backend, &signers[i]->secret, (const uint8_t *)FIXED_ARITHMETIC_ID,
                                sizeof FIXED_ARITHMETIC_ID);
        }
    }
    if (signing->derive_nonces != NULL) {
        signing->derive_nonces(backend, signers, count);
    }
    for (size_t i = 0; i < count; i++) {
        start_message(backend, signers[i], options[i]);
    }
}

NEVER_INLINE void tercel_start_seeded_signer(const tercel_backend *backend, tercel_signer *signer,
                                             const tercel_options *options, const uint8_t *seed,
                                             size_t seed_len) {
    signer->seed_given = true;
    tercel_shake_init(&signer->secret);
    tercel_shake_absorb(backend, &signer->secret, seed, seed_len);
    start_message(backend, signer, options);
}

/* The message fixes both the point and the generator. Were its memory to change between two
 * readings, one point would get two signatures; so each twin reads a piece once, into a copy. */
NEVER_INLINE static void update_twins(const tercel_backend *backend, tercel_signer *const twins[2],
                                      const uint8_t *data, size_t len) {
    uint8_t copies[2][2 * SHAKE_RATE];
    for (size_t done = 0, piece; done < len; done += piece) {
        tercel_transfer transfers[4];
        piece = min_size(len - done, sizeof *copies);
        for (size_t k = 0; k < 2; k++) {
            memcpy(copies[k], data + done, piece);
            freeze(copies[k]);
            transfers[2 * k] = extend_message(&twins[k]->message, copies[k], piece);
            transfers[2 * k + 1] = absorbing(&twins[k]->secret, copies[k], piece);
            TERCEL_OBSERVE(TERCEL_EVENT_HASHING, copies[k], piece);
            OBSERVE_SIGNER(TERCEL_EVENT_HASHING, twins[k]);
        }
        for (size_t i = 0; i < COUNT_OF(transfers); i += MAX_WAYS) {
            tercel_shake_transfer(backend, transfers + i, min_size(COUNT_OF(transfers), MAX_WAYS));
        }
    }
}

NEVER_INLINE void tercel_update_signer(const tercel_backend *backend, tercel_signer *signer,
                                       tercel_signer *twin, const uint8_t *data, size_t len) {
    if (twin != NULL) {
        update_twins(backend, (tercel_signer *const[]){signer, twin}, data, len);
    } else {
        tercel_transfer transfer = extend_message(&signer->message, data, len);
        tercel_shake_transfer(backend, &transfer, 1);
    }
}

NEVER_INLINE void tercel_hash_whole_messages(const tercel_backend *backend,
                                             tercel_sign_job *const jobs[],
                                             const tercel_options *const options[],
                                             const uint8_t *const data[], const size_t lens[],
                                             size_t count) {
    const bool deterministic = jobs[0]->signer->params->revision->deterministic;
    tercel_signer *signers[MAX_WAYS] = {jobs[0]->signer}, *twins[MAX_WAYS] = {twin_of(jobs[0])};
    for (size_t i = 0; i < count; i++) {
        signers[i] = jobs[i]->signer;
        twins[i] = deterministic ? memcpy(twin_of(jobs[i]), signers[i], sizeof *signers[i]) : NULL;
    }
    tercel_start_signers(backend, signers, options, count);
    if (deterministic) {
        tercel_start_signers(backend, twins, options, count);
        for (size_t i = 0; i < count; i++) {
            tercel_update_signer(backend, signers[i], twins[i], data[i], lens[i]);
        }
        return;
    }
    tercel_transfer transfers[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        transfers[i] = extend_message(&signers[i]->message, data[i], lens[i]);
    }
    tercel_shake_transfer(backend, transfers, count);
}

static void hash_points(const tercel_backend *backend, tercel_sign_job *const jobs[],
                        size_t count) {
    const tercel_params *params = jobs[0]->signer->params;
    tercel_point_request requests[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        const tercel_signer *signer = job->signer;
        params->revision->point_sponge(backend, &job->sponge, &signer->message, signer->nonce);
        requests[i] =
            (tercel_point_request){job->point, &job->sponge, signer->form == TERCEL_FORM_CT};
    }
    tercel_hash_to_points(backend, degree_of(params), params->revision->order, requests, count);
}

/* Gives each job the nonce, the hashed point and the generator of attempt 0, 1, ... */
NEVER_INLINE static void begin_attempt(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                       size_t count, unsigned attempt) {
    const tercel_signing *signing = tercel_signing_of(jobs[0]->signer->params);
    if (signing->draw_nonces != NULL) {
        signing->draw_nonces(backend, jobs, count, attempt);
    }
    hash_points(backend, jobs, count);
    signing->start_generators(backend, jobs, count, attempt);
}

/* What the last check takes on trust: the ended message, and a nonce that went into it. */
static tercel_checksum message_checksum(const tercel_signer *signer) {
    tercel_checksum sum = checksum_of(&signer->message, sizeof signer->message);
    if (!signer->params->binds_message_to_key) {
        extend_checksum(&sum, signer->nonce, TERCEL_NONCE_BYTES);
    }
    return sum;
}

NEVER_INLINE static void end_messages(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                      size_t count) {
    tercel_message *messages[MAX_WAYS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        messages[i] = &jobs[i]->signer->message;
    }
    jobs[0]->signer->params->revision->end_messages(backend, messages, count);
    for (size_t i = 0; i < count; i++) {
        jobs[i]->message_sum = message_checksum(jobs[i]->signer);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, jobs[i]->signer);
    }
}

/* Sign. First attempts begin together, and the rare later ones alone. */
static void sign_jobs(const tercel_backend *backend, tercel_sign_job *const jobs[], size_t count,
                      const tercel_sign_space *space) {
    end_messages(backend, jobs, count);
    begin_attempt(backend, jobs, count, 0);
    for (size_t i = 0, first = 0, end = 0; i < count; i++) {
        if (MAX_WAYS > 1 && i >= end) {
            first = i;
            end = i + tercel_sample_jobs(backend, &jobs[i], count - i, space);
        }
        /* A retry overwrites only the first job's z, which is done with by then. */
        const size_t offset = (i - first) * 2 * degree_of(jobs[i]->signer->params);
        tercel_result result = i < end
                                   ? tercel_conclude_attempt(backend, jobs[i], space->z + offset)
                                   : tercel_attempt(backend, jobs[i], space);
        for (unsigned attempt = 1; result == TERCEL_ERR_DOES_NOT_FIT && attempt < MAX_ATTEMPTS;
             attempt++) {
            begin_attempt(backend, &jobs[i], 1, attempt);
            result = tercel_attempt(backend, jobs[i], space);
        }
        jobs[i]->result = result == TERCEL_ERR_DOES_NOT_FIT ? TERCEL_ERR_KEY_INVALID : result;
    }
}

/* Of the signature, or zero if there is none. */
static tercel_checksum signature_checksum(const tercel_sign_job *job) {
    const size_t len = job->result == TERCEL_OK ? job->signature.len : 0;
    memset(job->encoding + len, 0, SIGNATURE_SLACK);
    return checksum_of(job->encoding, ROUND_UP(len, 8));
}

/* A fault can leave a signature valid, and for a deterministic key that is a second signature on
 * its point. So the twin signs first, the two must agree, and the key that they share must still be
 * whole afterwards. */
NEVER_INLINE static void sign_jobs_twice(const tercel_backend *backend,
                                         tercel_sign_job *const jobs[], size_t count,
                                         const tercel_sign_space *space) {
    tercel_signer *signers[MAX_WAYS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        signers[i] = jobs[i]->signer;
        jobs[i]->signer = twin_of(jobs[i]);
    }
    sign_jobs(backend, jobs, count, space);
    for (size_t i = 0; i < count; i++) {
        jobs[i]->twin_signature_sum = signature_checksum(jobs[i]);
        jobs[i]->signer = signers[i];
    }
    sign_jobs(backend, jobs, count, space);
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        if (job->result == TERCEL_OK &&
            (!checksums_equal(signature_checksum(job), job->twin_signature_sum) ||
             tercel_check_private_key(signers[i]->params, &signers[i]->key) != TERCEL_OK)) {
            job->result = TERCEL_ERR_FAULT;
        }
    }
}

/* Verifies each signature from its bytes, with a point that is hashed afresh. */
NEVER_INLINE static void verify_jobs(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                     size_t count) {
    const tercel_params *params = jobs[0]->signer->params;
    tercel_equation equations[MAX_WAYS] = {0};
    tercel_result verdicts[MAX_WAYS];
    tercel_sign_job *checked[MAX_WAYS] = {NULL};
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        const tercel_signer *signer = job->signer;
        if (job->result != TERCEL_OK) {
            continue;
        }
        job->result = TERCEL_ERR_FAULT;
        TERCEL_OBSERVE(TERCEL_EVENT_ENCODING, job->encoding, job->signature.len);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, signer);
        /* Public: the nonces are equal unless there was a fault, which the caller is told. */
        if (tercel_parse_signature(params, &job->signature, job->encoding, job->signature.len,
                                   signer->form) &&
            secrets_equal(job->encoding + 1, signer->nonce, nonce_len_of(params))) {
            params->revision->point_sponge(backend, &job->sponge, &signer->message, signer->nonce);
            checked[pending] = job;
            equations[pending++] = (tercel_equation){NULL, tercel_job_ring(job), &job->signature,
                                                     &job->sponge, job->point};
        }
    }
    tercel_check_equations(backend, params, verdicts, equations, pending);
    for (size_t i = 0; i < pending; i++) {
        tercel_sign_job *job = checked[i];
        const bool whole = checksums_equal(job->message_sum, message_checksum(job->signer));
        job->result = whole && verdicts[i] == TERCEL_OK ? TERCEL_OK : TERCEL_ERR_FAULT;
    }
}

NEVER_INLINE void tercel_finish_signers(const tercel_backend *backend,
                                        tercel_sign_job *const jobs[], size_t count,
                                        const tercel_sign_space *space) {
    if (jobs[0]->signer->params->revision->deterministic) {
        sign_jobs_twice(backend, jobs, count, space);
    } else {
        sign_jobs(backend, jobs, count, space);
    }
    verify_jobs(backend, jobs, count);
}

#endif
