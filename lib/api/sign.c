/* Signing's entry points: single, streamed, batched, and with an explicit nonce. */
#include "api/arguments.h"

#ifndef TERCEL_NO_SIGN

#include "api/dispatch.h"
#include "api/sign_memory.h"
#include "base/secret.h"

#define OPEN_STREAM 0x47495354U

_Static_assert(sizeof(tercel_signer) <= sizeof(tercel_sign_stream), "the stream holds it");

static tercel_result open_signer(tercel_signer *signer, const tercel_private_key *key,
                                 const tercel_options *options) {
    memset(signer, 0, sizeof *signer);
    RETURN_IF_ERROR(open_private_key(&signer->params, key));
    RETURN_IF_ERROR(open_options(signer->params, options, true));
    signer->key = *key;
    signer->form = options->form;
    signer->flags = options->flags;
    return TERCEL_OK;
}

static tercel_result open_item(tercel_signer *signer, const tercel_sign_item *item) {
    RETURN_IF_ERROR(open_signer(signer, item->key, item->options));
    RETURN_IF_ERROR(check_input(item->options, item->message, item->message_len));
    return check_output(item->signature, item->signature_capacity,
                        form_size(signer->params, signer->form));
}

static tercel_result draw_for(tercel_signer *signer, const tercel_random *random) {
    const size_t len = signer->params->revision->random_bytes;
    return len == 0 ? TERCEL_OK : tercel_draw_random(random, signer->nonce, len);
}

static tercel_result release(uint8_t *signature, size_t *signature_len,
                             const tercel_sign_lane *lane) {
    if (lane->result == TERCEL_OK) {
        memcpy(signature, lane->encoding, lane->signature.len);
        *signature_len = lane->signature.len;
    }
    return lane->result;
}

/* Finishes one signer inside the guard, and wipes it and the work memory. */
static tercel_result finish_single(uint8_t *signature, size_t *signature_len, tercel_signer *signer,
                                   void *work, size_t work_len) {
    tercel_sign_lane *lane;
    tercel_sign_space space = {.plain_sampler = tercel_plain_sampler_in_use()};
    const size_t used = tercel_place_single(&lane, &space, signer, work, work_len);
    tercel_finish_signers(tercel_backend_in_use(), &lane, 1, &space);
    const tercel_result result = release(signature, signature_len, lane);
    wipe(work, used);
    wipe(signer, sizeof *signer);
    return result;
}

/* What the hazmat call gives in place of randomness. */
typedef struct {
    const uint8_t *nonce, *seed;
    size_t seed_len;
} given_randomness;

static tercel_result sign_whole(size_t *signature_len, const tercel_sign_item *item,
                                const tercel_random *random, const given_randomness *given,
                                void *work, size_t work_len) {
    tercel_signer storage, *signer = &storage;
    RETURN_IF_ERROR(open_item(signer, item));
    RETURN_IF_ERROR(check_work(work, work_len, least_sign_work(item->key)));
    if (given == NULL) {
        RETURN_IF_ERROR(draw_for(signer, random));
    }
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    if (given == NULL) {
        tercel_start_signers(backend, &signer, &item->options, 1);
    } else {
        memcpy(signer->nonce, given->nonce, TERCEL_NONCE_BYTES);
        tercel_start_seeded_signer(backend, signer, item->options, given->seed, given->seed_len);
    }
    tercel_update_signers(backend, &signer, &item->message, &item->message_len, 1);
    tercel_result result = finish_single(item->signature, signature_len, signer, work, work_len);
    tercel_guard_leave(&state);
    return result;
}

tercel_result tercel_sign(uint8_t *signature, size_t signature_capacity, size_t *signature_len,
                          const tercel_private_key *key, const uint8_t *message, size_t message_len,
                          const tercel_options *options, const tercel_random *random, void *work,
                          size_t work_len) {
    const tercel_sign_item item = {
        signature, signature_capacity, key, message, message_len, options, 0, 0};
    RETURN_IF_ERROR(clear_length(signature_len));
    return sign_whole(signature_len, &item, random, NULL, work, work_len);
}

tercel_result tercel_hazmat_sign(uint8_t *signature, size_t signature_capacity,
                                 size_t *signature_len, const tercel_private_key *key,
                                 const uint8_t *message, size_t message_len,
                                 const tercel_options *options, const uint8_t *nonce,
                                 size_t nonce_len, const uint8_t *seed, size_t seed_len, void *work,
                                 size_t work_len) {
    const tercel_sign_item item = {
        signature, signature_capacity, key, message, message_len, options, 0, 0};
    RETURN_IF_ERROR(clear_length(signature_len));
    if (key == NULL || nonce == NULL || nonce_len != TERCEL_NONCE_BYTES ||
        is_missing(seed, seed_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    if (key->scheme != TERCEL_FALCON_512 && key->scheme != TERCEL_FALCON_1024) {
        return TERCEL_ERR_SCHEME;
    }
    return sign_whole(signature_len, &item, NULL, &(given_randomness){nonce, seed, seed_len}, work,
                      work_len);
}

tercel_result tercel_sign_start(tercel_sign_stream *stream, const tercel_private_key *key,
                                const tercel_options *options, const tercel_random *random) {
    tercel_signer *signer = (tercel_signer *)stream;
    if (signer == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    RETURN_IF_ERROR(open_signer(signer, key, options));
    RETURN_IF_ERROR(draw_for(signer, random));
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    tercel_start_signers(tercel_backend_in_use(), &signer, &options, 1);
    tercel_guard_leave(&state);
    signer->magic = OPEN_STREAM;
    return TERCEL_OK;
}

static tercel_result check_stream(const tercel_signer *signer) {
    return signer == NULL                 ? TERCEL_ERR_ARGUMENT
           : signer->magic != OPEN_STREAM ? TERCEL_ERR_STREAM
                                          : TERCEL_OK;
}

tercel_result tercel_sign_update(tercel_sign_stream *stream, const uint8_t *data, size_t len) {
    tercel_signer *signer = (tercel_signer *)stream;
    RETURN_IF_ERROR(check_stream(signer));
    if (is_missing(data, len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    /* Only deterministic signing mixes the message with the key at this point. */
    const bool secret = signer->params->revision->deterministic;
    tercel_cpu_state state;
    if (secret) {
        tercel_guard_enter(&state);
    }
    tercel_update_signers(tercel_backend_in_use(), &signer, &data, &len, 1);
    if (secret) {
        tercel_guard_leave(&state);
    }
    return TERCEL_OK;
}

tercel_result tercel_sign_finish(uint8_t *signature, size_t signature_capacity,
                                 size_t *signature_len, tercel_sign_stream *stream, void *work,
                                 size_t work_len) {
    tercel_signer *signer = (tercel_signer *)stream;
    RETURN_IF_ERROR(clear_length(signature_len));
    RETURN_IF_ERROR(check_stream(signer));
    RETURN_IF_ERROR(
        check_output(signature, signature_capacity, form_size(signer->params, signer->form)));
    RETURN_IF_ERROR(check_work(work, work_len, least_sign_work(&signer->key)));

    /* The key's memory may have been damaged or wiped since the stream started. */
    const tercel_params *params;
    tercel_result result = tercel_input_fits(signer->message.input, signer->message.len)
                               ? open_private_key(&params, &signer->key)
                               : TERCEL_ERR_DIGEST_LENGTH;
    if (result != TERCEL_OK) {
        wipe(signer, sizeof *signer);
        return result;
    }
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    result = finish_single(signature, signature_len, signer, work, work_len);
    tercel_guard_leave(&state);
    return result;
}

/* Signs opened items of one scheme, and returns how much work memory that used. */
static size_t sign_group(const tercel_backend *backend, tercel_sign_item *const items[],
                         tercel_signer *const signers[], size_t count, void *work) {
    const tercel_options *options[MAX_WAYS] = {NULL};
    const uint8_t *messages[MAX_WAYS] = {NULL};
    size_t lens[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        options[i] = items[i]->options;
        messages[i] = items[i]->message;
        lens[i] = items[i]->message_len;
    }
    tercel_sign_lane *lanes[MAX_WAYS];
    tercel_sign_space space = {.plain_sampler = tercel_plain_sampler_in_use()};
    const size_t used = tercel_place_group(lanes, &space, signers, count, work);
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    tercel_start_signers(backend, signers, options, count);
    tercel_update_signers(backend, signers, messages, lens, count);
    tercel_finish_signers(backend, lanes, count, &space);
    tercel_guard_leave(&state);
    for (size_t i = 0; i < count; i++) {
        items[i]->result = release(items[i]->signature, &items[i]->signature_len, lanes[i]);
    }
    return used;
}

static tercel_result admit(tercel_signer *signer, tercel_sign_item *item,
                           const tercel_random *random, const void *work, size_t work_len) {
    item->signature_len = 0;
    RETURN_IF_ERROR(open_item(signer, item));
    RETURN_IF_ERROR(check_work(work, work_len, TERCEL_SIGN_BATCH_WORK_BYTES(item->key->scheme)));
    return draw_for(signer, random);
}

tercel_result tercel_sign_batch(tercel_sign_item *items, size_t count, const tercel_random *random,
                                void *work, size_t work_len) {
    if (is_missing(items, count)) {
        return TERCEL_ERR_ARGUMENT;
    }
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_signer storage[MAX_WAYS], *signers[MAX_WAYS];
    tercel_sign_item *group[MAX_WAYS];
    size_t most_used = 0;
    for (size_t next = 0; next < count;) {
        /* A group is a run of admitted items of one scheme. */
        size_t size = 0;
        for (; next < count && size < backend->keccak_ways; next++) {
            tercel_sign_item *item = &items[next];
            if (size > 0 && item->key != NULL && item->key->scheme != group[0]->key->scheme) {
                break;
            }
            signers[size] = &storage[size];
            item->result = admit(signers[size], item, random, work, work_len);
            if (item->result == TERCEL_OK) {
                group[size++] = item;
            }
        }
        if (size > 0) {
            const size_t used = sign_group(backend, group, signers, size, work);
            most_used = used > most_used ? used : most_used;
        }
    }
    wipe(storage, sizeof storage);
    if (most_used > 0) {
        wipe(work, most_used);
    }
    for (size_t i = 0; i < count; i++) {
        RETURN_IF_ERROR(items[i].result);
    }
    return TERCEL_OK;
}

#endif
