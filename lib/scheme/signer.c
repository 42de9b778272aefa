#include "scheme/signer.h"

#ifndef TERCEL_NO_SIGN

#include "base/secret.h"
#include "scheme/attempt.h"
#include "scheme/hash_to_point.h"
#include "scheme/private_key.h"
#include "scheme/verifier.h"

/* FN-DSA's limit. An attempt fails less than once in 500, so a valid key never reaches it. */
#define MAX_ATTEMPTS 27

_Static_assert(sizeof(tercel_signer) <= SPARE_BYTES, "a twin is in its lane's spare memory");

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
                                             tercel_sign_lane *const lanes[],
                                             const tercel_options *const options[],
                                             const uint8_t *const data[], const size_t lens[],
                                             size_t count) {
    const bool deterministic = lanes[0]->signer->params->revision->deterministic;
    tercel_signer *signers[MAX_WAYS] = {NULL};
    if (deterministic) {
        for (size_t i = 0; i < count; i++) {
            signers[i] = memcpy(twin_of(lanes[i]), lanes[i]->signer, sizeof(tercel_signer));
        }
        tercel_start_signers(backend, signers, options, count);
    }
    for (size_t i = 0; i < count; i++) {
        signers[i] = lanes[i]->signer;
    }
    tercel_start_signers(backend, signers, options, count);
    if (deterministic) {
        for (size_t i = 0; i < count; i++) {
            tercel_update_signer(backend, signers[i], twin_of(lanes[i]), data[i], lens[i]);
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

/* What the last check takes on trust: the ended message, and a nonce that went into it. */
static tercel_checksum message_checksum(const tercel_signer *signer) {
    tercel_checksum sum = checksum_of(&signer->message, sizeof signer->message);
    if (!signer->params->revision->binds_message_to_key) {
        extend_checksum(&sum, signer->nonce, TERCEL_NONCE_BYTES);
    }
    return sum;
}

NEVER_INLINE static void end_messages(const tercel_backend *backend,
                                      tercel_sign_lane *const lanes[], size_t count) {
    tercel_message *messages[MAX_WAYS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        messages[i] = &lanes[i]->signer->message;
    }
    lanes[0]->signer->params->revision->end_messages(backend, messages, count);
    for (size_t i = 0; i < count; i++) {
        lanes[i]->message_sum = message_checksum(lanes[i]->signer);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, lanes[i]->signer);
    }
}

/* First attempts begin together, and the rare later ones alone. */
static void sign_lanes(const tercel_backend *backend, tercel_sign_lane *const lanes[], size_t count,
                       const tercel_sign_space *space) {
    const tercel_revision *revision = lanes[0]->signer->params->revision;
    end_messages(backend, lanes, count);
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

/* Of the signature, or zero if there is none. */
static tercel_checksum signature_checksum(const tercel_sign_lane *lane) {
    const size_t len = lane->result == TERCEL_OK ? lane->signature.len : 0;
    memset(lane->encoding + len, 0, SIGNATURE_SLACK);
    return checksum_of(lane->encoding, ROUND_UP(len, 8));
}

/* A fault can leave a signature valid, and for a deterministic key that is a second signature on
 * its point. So the twin signs first, the two must agree, and the key that they share must still be
 * whole afterwards. */
NEVER_INLINE static void sign_lanes_twice(const tercel_backend *backend,
                                          tercel_sign_lane *const lanes[], size_t count,
                                          const tercel_sign_space *space) {
    tercel_signer *signers[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        signers[i] = lanes[i]->signer;
        lanes[i]->signer = twin_of(lanes[i]);
    }
    sign_lanes(backend, lanes, count, space);
    for (size_t i = 0; i < count; i++) {
        lanes[i]->twin_signature_sum = signature_checksum(lanes[i]);
        lanes[i]->signer = signers[i];
    }
    sign_lanes(backend, lanes, count, space);
    for (size_t i = 0; i < count; i++) {
        tercel_sign_lane *lane = lanes[i];
        if (lane->result == TERCEL_OK &&
            (!checksums_equal(signature_checksum(lane), lane->twin_signature_sum) ||
             tercel_check_private_key(signers[i]->params, &signers[i]->key) != TERCEL_OK)) {
            lane->result = TERCEL_ERR_FAULT;
        }
    }
}

/* Verifies each signature from its bytes, with a point that is hashed afresh. */
NEVER_INLINE static void verify_lanes(const tercel_backend *backend,
                                      tercel_sign_lane *const lanes[], size_t count) {
    const tercel_params *params = lanes[0]->signer->params;
    tercel_equation equations[MAX_WAYS] = {0};
    tercel_result verdicts[MAX_WAYS];
    tercel_sign_lane *checked[MAX_WAYS];
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        tercel_sign_lane *lane = lanes[i];
        const tercel_signer *signer = lane->signer;
        if (lane->result != TERCEL_OK) {
            continue;
        }
        lane->result = TERCEL_ERR_FAULT;
        TERCEL_OBSERVE(TERCEL_EVENT_ENCODING, lane->encoding, lane->signature.len);
        OBSERVE_SIGNER(TERCEL_EVENT_SIGNER, signer);
        /* Public: the nonces are equal unless there was a fault, which the caller is told. */
        if (tercel_parse_signature(params, &lane->signature, lane->encoding, lane->signature.len,
                                   signer->form) &&
            secrets_equal(lane->encoding + 1, signer->nonce, nonce_len_of(params))) {
            params->revision->point_sponge(backend, &lane->sponge, &signer->message, signer->nonce);
            checked[pending] = lane;
            equations[pending++] = (tercel_equation){NULL, tercel_lane_ring(lane), &lane->signature,
                                                     &lane->sponge, lane->point};
        }
    }
    tercel_check_equations(backend, params, verdicts, equations, pending);
    for (size_t i = 0; i < pending; i++) {
        tercel_sign_lane *lane = checked[i];
        const bool whole = checksums_equal(lane->message_sum, message_checksum(lane->signer));
        lane->result = whole && verdicts[i] == TERCEL_OK ? TERCEL_OK : TERCEL_ERR_FAULT;
    }
}

NEVER_INLINE void tercel_finish_signers(const tercel_backend *backend,
                                        tercel_sign_lane *const lanes[], size_t count,
                                        const tercel_sign_space *space) {
    if (lanes[0]->signer->params->revision->deterministic) {
        sign_lanes_twice(backend, lanes, count, space);
    } else {
        sign_lanes(backend, lanes, count, space);
    }
    verify_lanes(backend, lanes, count);
}

#endif
