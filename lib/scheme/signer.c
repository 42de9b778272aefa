/* The hashing of Sign: from the key, the randomness and the message to each attempt's nonce, point
 * and random bytes. The revision decides what is hashed. */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "ring/hash_to_point.h"
#include "scheme/private_key.h"

/* tercel_falcon_signing and its like, from revision/. */
const tercel_signing *tercel_signing_of(const tercel_params *params) {
#define SIGNING_OF(constant, number, name, revision, ...) \
    IS_SCHEME(params->scheme, constant) ? &tercel_##revision##_signing:
    return TERCEL_SCHEMES(SIGNING_OF) NULL;
}

/* FN-DSA's seed covers f and g but not F, so two encodings of one key would share their nonces if
 * the system's randomness repeated. A caller's own is left alone, for the known answers. */
static void mix_key_into_randomness(tercel_signer *signer) {
    const tercel_checksum key = tercel_key_fingerprint(&signer->key);
    store_le64(signer->randomness, load_le64(signer->randomness) ^ key.words);
    store_le64(signer->randomness + 8, load_le64(signer->randomness + 8) ^ key.running);
}

NEVER_INLINE void tercel_start_signers(const tercel_backend *backend,
                                       tercel_signer *const signers[],
                                       const tercel_message_part messages[], size_t count) {
    const tercel_params *params = signers[0]->params;
    const tercel_signing *signing = tercel_signing_of(params);
    tercel_signer *encoded[MAX_WAYS];
    size_t encoded_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (signers[i]->system_random) {
            mix_key_into_randomness(signers[i]);
        }
        if (signers[i]->key.prepared) {
            signers[i]->secret = ((const tercel_prepared_private *)signers[i]->key.data)->secret;
        } else {
            encoded[encoded_count++] = signers[i];
        }
    }
    if (encoded_count > 0) {
        signing->absorb_keys(backend, encoded, encoded_count);
    }
    /* All else that such a sponge absorbs has a fixed length, so the name sets it apart. */
    const char *arithmetic = engine_of(backend, signers[0])->arithmetic;
    for (size_t i = 0; arithmetic != NULL && i < count; i++) {
        tercel_shake_absorb(backend, &signers[i]->secret, (const uint8_t *)arithmetic,
                            ARITHMETIC_NAME_BYTES);
    }
    if (signing->derive_nonces != NULL) {
        signing->derive_nonces(backend, signers, count);
    }
    for (size_t i = 0; i < count; i++) {
        params->revision->start_message(backend, &signers[i]->message, params->logn,
                                        signers[i]->nonce, tercel_stored_key_hash(&signers[i]->key),
                                        messages[i].options);
        OBSERVE_SIGNER(TERCEL_EVENT_HASHING, signers[i]);
    }
}

NEVER_INLINE void tercel_update_signers(const tercel_backend *backend,
                                        tercel_signer *const signers[],
                                        const tercel_message_part messages[], size_t count) {
    tercel_transfer transfers[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        transfers[i] = extend_message(&signers[i]->message, messages[i].data, messages[i].len);
    }
    tercel_shake_transfer(backend, transfers, count);
}

tercel_checksum tercel_message_checksum(const tercel_signer *signer) {
    tercel_checksum sum = checksum_of(&signer->message, sizeof signer->message);
    if (tercel_signing_of(signer->params)->derive_nonces != NULL) {
        extend_checksum(&sum, signer->nonce, TERCEL_NONCE_BYTES);
    }
    return sum;
}

NEVER_INLINE void tercel_end_messages(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                      size_t count) {
    tercel_message *messages[MAX_WAYS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        messages[i] = &jobs[i]->signer->message;
    }
    jobs[0]->signer->params->revision->end_messages(backend, messages, count);
    for (size_t i = 0; i < count; i++) {
        jobs[i]->message_sum = tercel_message_checksum(jobs[i]->signer);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, jobs[i]->signer);
    }
}

NEVER_INLINE void tercel_begin_attempts(const tercel_backend *backend,
                                        tercel_sign_job *const jobs[], size_t count,
                                        unsigned attempt) {
    const tercel_params *params = jobs[0]->signer->params;
    const tercel_signing *signing = tercel_signing_of(params);
    const size_t n = degree_of(params);
    if (signing->draw_nonces != NULL) {
        signing->draw_nonces(backend, jobs, count, attempt);
    }
    tercel_point_request requests[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        const tercel_signer *signer = job->signer;
        params->revision->point_sponge(backend, job->sponge, &signer->message, signer->nonce);
        requests[i] =
            (tercel_point_request){job->point_scratch, job->sponge, signer->form == TERCEL_FORM_CT};
    }
    tercel_hash_to_points(backend, n, params->revision->order, requests, count);
    for (size_t i = 0; i < count; i++) {
        memcpy(jobs[i]->point, jobs[i]->point_scratch, n * sizeof *jobs[i]->point);
    }
    signing->start_generators(backend, jobs, count, attempt);
    for (size_t i = 0; i < count; i++) {
        TERCEL_OBSERVE(TERCEL_EVENT_HASHED_POINT, jobs[i]->point, n * sizeof *jobs[i]->point);
        jobs[i]->generator.plain = (jobs[i]->signer->flags & TERCEL_FLAG_PLAIN_SAMPLER) != 0;
    }
}

#endif
