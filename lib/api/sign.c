/* Signing's entry points: single, batched, and with an explicit nonce. */
#include "api/arguments.h"

#ifndef TERCEL_NO_SIGN

#include "api/dispatch.h"
#include "api/sign_steps.h"

static tercel_result open_item(tercel_signer *signer, const tercel_sign_item *item) {
    RETURN_IF_ERROR(open_signer(signer, item->key, item->options));
    RETURN_IF_ERROR(check_input(item->options, item->message, item->message_len));
    return check_output(item->signature, item->signature_capacity,
                        form_size(signer->params, signer->form));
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
    if (given != NULL && in_fixed_point(signer)) {
        return TERCEL_ERR_OPTION; /* the caller could give that nonce to the other engine too */
    }
    RETURN_IF_ERROR(check_work(work, work_len, least_sign_work(signer)));
    if (given == NULL) {
        RETURN_IF_ERROR(draw_for(signer, random));
    }
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_sign_job *job;
    tercel_sign_space space = {.plain_sampler = tercel_plain_sampler_in_use()};
    const size_t used = tercel_place_single(&job, &space, signer, work, work_len);
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    if (given == NULL) {
        tercel_hash_whole_messages(backend, &job, &item->options, &item->message,
                                   &item->message_len, 1);
    } else {
        memcpy(signer->nonce, given->nonce, TERCEL_NONCE_BYTES);
        tercel_start_seeded_signer(backend, signer, item->options, given->seed, given->seed_len);
        tercel_update_signer(backend, signer, NULL, item->message, item->message_len);
    }
    tercel_finish_signers(backend, &job, 1, &space);
    const tercel_result result = release(item->signature, signature_len, job);
    wipe(work, used);
    wipe(signer, sizeof *signer);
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
    const tercel_params *params = tercel_params_of(key->scheme);
    if (params == NULL || !tercel_signing_of(params)->takes_given_nonce) {
        return TERCEL_ERR_SCHEME;
    }
    return sign_whole(signature_len, &item, NULL, &(given_randomness){nonce, seed, seed_len}, work,
                      work_len);
}

/* Signs opened items of one scheme, and returns how much work memory that used. */
static size_t sign_group(const tercel_backend *backend, tercel_sign_item *const items[],
                         tercel_signer *const signers[], size_t count, void *work,
                         size_t work_len) {
    const tercel_options *options[MAX_WAYS] = {NULL};
    const uint8_t *messages[MAX_WAYS] = {NULL};
    size_t lens[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        options[i] = items[i]->options;
        messages[i] = items[i]->message;
        lens[i] = items[i]->message_len;
    }
    tercel_sign_job *jobs[MAX_WAYS];
    tercel_sign_space space = {.plain_sampler = tercel_plain_sampler_in_use()};
    const size_t used = tercel_place_group(jobs, &space, signers, count, work, work_len);
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    tercel_hash_whole_messages(backend, jobs, options, messages, lens, count);
    tercel_finish_signers(backend, jobs, count, &space);
    tercel_guard_leave(&state);
    for (size_t i = 0; i < count; i++) {
        items[i]->result = release(items[i]->signature, &items[i]->signature_len, jobs[i]);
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
            const size_t used = sign_group(backend, group, signers, size, work, work_len);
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
