#include "scheme/signer.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/attempt.h"
#include "scheme/hash_to_point.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

/* FN-DSA's limit. An attempt fails less than once in 500, so a valid key never reaches it. */
#define MAX_ATTEMPTS 27

static void start_message(const tercel_backend *backend, tercel_signer *signer,
                          const tercel_options *options) {
    signer->params->revision->start_message(backend, &signer->message, signer->nonce,
                                            tercel_stored_key_hash(&signer->key), options);
}

NEVER_INLINE void tercel_start_signers(const tercel_backend *backend,
                                       tercel_signer *const signers[],
                                       const tercel_options *const options[], size_t count) {
    const tercel_revision *revision = signers[0]->params->revision;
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
        revision->absorb_keys(backend, encoded, encoded_count);
    }
    if (revision->derive_nonces != NULL) {
        revision->derive_nonces(backend, signers, count);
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
 * readings, one point would get two signatures; so each piece is read once, into a copy. */
NEVER_INLINE static void absorb_twice(const tercel_backend *backend, tercel_signer *signer,
                                      const uint8_t *data, size_t len) {
    uint8_t copy[2 * SHAKE_RATE];
    for (size_t done = 0, piece; done < len; done += piece) {
        piece = min_size(len - done, sizeof copy);
        memcpy(copy, data + done, piece);
        freeze(copy);
        tercel_transfer both[2] = {extend_message(&signer->message, copy, piece),
                                   absorbing(&signer->secret, copy, piece)};
        for (size_t i = 0; i < 2; i += MAX_WAYS) {
            tercel_shake_transfer(backend, both + i, min_size(2, MAX_WAYS));
        }
    }
}

NEVER_INLINE void tercel_update_signers(const tercel_backend *backend,
                                        tercel_signer *const signers[], const uint8_t *const data[],
                                        const size_t lens[], size_t count) {
    if (signers[0]->params->revision->deterministic) {
        for (size_t i = 0; i < count; i++) {
            absorb_twice(backend, signers[i], data[i], lens[i]);
        }
        return;
    }
    tercel_transfer transfers[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        transfers[i] = extend_message(&signers[i]->message, data[i], lens[i]);
    }
    tercel_shake_transfer(backend, transfers, count);
}

void tercel_hash_lane_points(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                             size_t count) {
    const tercel_params *params = lanes[0]->signer->params;
    tercel_point_request requests[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        tercel_sign_lane *lane = lanes[i];
        const tercel_signer *signer = lane->signer;
        params->revision->point_sponge(backend, &lane->sponge, &signer->message, signer->nonce);
        requests[i] =
            (tercel_point_request){lane->point, &lane->sponge, signer->form == TERCEL_FORM_CT};
    }
    tercel_hash_to_points(backend, params, requests, count);
}

/* First attempts begin together, and the rare later ones alone. */
static void sign_lanes(const tercel_backend *backend, tercel_sign_lane *const lanes[], size_t count,
                       const tercel_sign_space *space) {
    const tercel_revision *revision = lanes[0]->signer->params->revision;
    revision->begin_attempt(backend, lanes, count, 0);
    for (size_t i = 0, first = 0, end = 0; i < count; i++) {
        if (MAX_WAYS > 1 && i >= end) {
            first = i;
            end = i + tercel_sample_lanes(backend, &lanes[i], count - i, space);
        }
        /* A retry overwrites only the first lane's z, which is done with by then. */
        const size_t offset = (i - first) * 2 * degree_of(lanes[i]->signer->params);
        tercel_result result = i < end
                                   ? tercel_conclude_attempt(backend, lanes[i], space->z + offset)
                                   : tercel_attempt(backend, lanes[i], space);
        for (unsigned attempt = 1; result == TERCEL_ERR_DOES_NOT_FIT && attempt < MAX_ATTEMPTS;
             attempt++) {
            revision->begin_attempt(backend, &lanes[i], 1, attempt);
            result = tercel_attempt(backend, lanes[i], space);
        }
        lanes[i]->result = result == TERCEL_ERR_DOES_NOT_FIT ? TERCEL_ERR_KEY_INVALID : result;
    }
}

/* A fault in the sampler can leave a signature valid, and for a deterministic key that is a second
 * signature on its point. So it is made again, and the two must agree. */
NEVER_INLINE static void sign_lanes_twice(const tercel_backend *backend,
                                          tercel_sign_lane *const lanes[], size_t count,
                                          const tercel_sign_space *space) {
    tercel_shake secrets[MAX_WAYS];
    size_t first_lens[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        secrets[i] = lanes[i]->signer->secret;
    }
    sign_lanes(backend, lanes, count, space);
    for (size_t i = 0; i < count; i++) {
        first_lens[i] = lanes[i]->result == TERCEL_OK ? lanes[i]->signature.len : 0;
        memcpy(lanes[i]->spare, lanes[i]->encoding, first_lens[i]);
        lanes[i]->signer->secret = secrets[i];
    }
    sign_lanes(backend, lanes, count, space);
    for (size_t i = 0; i < count; i++) {
        tercel_sign_lane *lane = lanes[i];
        if (lane->result == TERCEL_OK &&
            (lane->signature.len != first_lens[i] ||
             !secrets_equal(lane->encoding, lane->spare, first_lens[i]))) {
            lane->result = TERCEL_ERR_FAULT;
        }
    }
}

/* Verifies each signature from its bytes, with a point that is hashed afresh. */
NEVER_INLINE static void verify_lanes(const tercel_backend *backend,
                                      tercel_sign_lane *const lanes[], size_t count) {
    const tercel_params *params = lanes[0]->signer->params;
    tercel_equation equations[MAX_WAYS] = {0};
    tercel_result verdicts[MAX_WAYS], *results[MAX_WAYS];
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        tercel_sign_lane *lane = lanes[i];
        const tercel_signer *signer = lane->signer;
        if (lane->result != TERCEL_OK) {
            continue;
        }
        lane->result = TERCEL_ERR_FAULT;
        TERCEL_OBSERVE(TERCEL_EVENT_ENCODING, lane->encoding, lane->signature.len);
        if (tercel_parse_signature(params, &lane->signature, lane->encoding, lane->signature.len,
                                   signer->form) &&
            secrets_equal(lane->encoding + 1, signer->nonce, nonce_len_of(params))) {
            params->revision->point_sponge(backend, &lane->sponge, &signer->message, signer->nonce);
            results[pending] = &lane->result;
            equations[pending++] = (tercel_equation){NULL, tercel_lane_ring(lane), &lane->signature,
                                                     &lane->sponge, lane->point};
        }
    }
    tercel_check_equations(backend, params, verdicts, equations, pending);
    for (size_t i = 0; i < pending; i++) {
        *results[i] = verdicts[i] == TERCEL_OK ? TERCEL_OK : TERCEL_ERR_FAULT;
    }
}

NEVER_INLINE void tercel_finish_signers(const tercel_backend *backend,
                                        tercel_sign_lane *const lanes[], size_t count,
                                        const tercel_sign_space *space) {
    const tercel_revision *revision = lanes[0]->signer->params->revision;
    tercel_message *messages[MAX_WAYS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        messages[i] = &lanes[i]->signer->message;
    }
    revision->end_messages(backend, messages, count);
    if (revision->deterministic) {
        sign_lanes_twice(backend, lanes, count, space);
    } else {
        sign_lanes(backend, lanes, count, space);
    }
    verify_lanes(backend, lanes, count);
}

#endif
