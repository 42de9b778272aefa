/* Signing's entry points: single, batched, and with an explicit nonce. */
#include "api/arguments.h"

#ifndef TERCEL_NO_SIGN

#include "api/dispatch.h"
#include "api/sign_steps.h"

static tercel_result open_sign_item(const tercel_backend *backend, tercel_signer *signer,
                                    const tercel_sign_item *item) {
    RETURN_IF_ERROR(open_signer(backend, signer, item->key, item->options));
    RETURN_IF_ERROR(check_input(item->options, item->message, item->message_len));
    return check_output(item->signature, item->signature_capacity,
                        form_size(signer->params, signer->form));
}

/* What the hazmat call gives in place of randomness. */
typedef struct {
    const uint8_t *nonce, *seed;
    size_t seed_len;
} given_randomness;

/* Signs a group of opened items, and returns the end of the work memory that it used. */
NEVER_INLINE static uint8_t *sign_items(const tercel_backend *backend,
                                        tercel_sign_item *const items[],
                                        tercel_signer *const signers[], size_t count,
                                        const given_randomness *given, tercel_arena work) {
    tercel_message_part messages[MAX_WAYS] = {0};
    tercel_sign_job *jobs[MAX_WAYS];
    bool whole[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        const tercel_sign_item *item = items[i];
        const bool checked = i > 0 && item->key->data == items[i - 1]->key->data;
        whole[i] = checked ? whole[i - 1] : tercel_key_is_whole(backend, item->key);
        messages[i] = (tercel_message_part){item->options, item->message, item->message_len};
    }
    uint8_t *end;
    if (has_twin(signers[0])) { /* a deterministic scheme */
        tercel_hash_twice(backend, signers, messages, count, work);
        end = tercel_finish_twice(backend, jobs, signers, count, work);
    } else {
        if (given == NULL) {
            tercel_start_signers(backend, signers, messages, count);
        } else {
            tercel_signing_of(signers[0]->params)
                ->start_seeded(backend, signers[0], messages[0].options, given->nonce, given->seed,
                               given->seed_len);
        }
        tercel_update_signers(backend, signers, messages, count);
        end = tercel_finish_signers(backend, jobs, signers, count, work);
    }
    for (size_t i = 0; i < count; i++) {
        items[i]->result = whole[i]
                               ? release(items[i]->signature, &items[i]->signature_len, jobs[i])
                               : TERCEL_ERR_FAULT;
    }
    return end;
}

static tercel_result sign_one(size_t *signature_len, tercel_sign_item *item,
                              const tercel_random *random, const given_randomness *given,
                              uint8_t *work, size_t work_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_signer storage, *signer = &storage;
    RETURN_IF_ERROR(open_sign_item(backend, signer, item));
    RETURN_IF_ERROR(check_work(work, work_len, tercel_least_sign_work(signer)));
    if (given == NULL) {
        RETURN_IF_ERROR(draw_for(signer, random));
    }
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    const size_t room = min_size(work_len, TERCEL_SIGN_WORK_BYTES(item->key->scheme));
    const uint8_t *end = sign_items(backend, &item, &signer, 1, given, arena_over(work, room));
    wipe(work, (size_t)(end - work));
    wipe(signer, sizeof *signer);
    tercel_guard_leave(&state);
    *signature_len = item->signature_len;
    return item->result;
}

tercel_result tercel_sign(uint8_t *signature, size_t signature_capacity, size_t *signature_len,
                          const tercel_private_key *key, const uint8_t *message, size_t message_len,
                          const tercel_options *options, const tercel_random *random, void *work,
                          size_t work_len) {
    tercel_sign_item item = {signature, signature_capacity, key, message, message_len, options, 0,
                             0};
    RETURN_IF_ERROR(clear_length(signature_len));
    return sign_one(signature_len, &item, random, NULL, work, work_len);
}

tercel_result tercel_hazmat_sign(uint8_t *signature, size_t signature_capacity,
                                 size_t *signature_len, const tercel_private_key *key,
                                 const uint8_t *message, size_t message_len,
                                 const tercel_options *options, const uint8_t *nonce,
                                 size_t nonce_len, const uint8_t *seed, size_t seed_len, void *work,
                                 size_t work_len) {
    RETURN_IF_ERROR(clear_length(signature_len));
    if (key == NULL || options == NULL || nonce == NULL || nonce_len != TERCEL_NONCE_BYTES ||
        is_missing(seed, seed_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    const tercel_params *params = tercel_params_of(key->scheme);
    if (params == NULL || tercel_signing_of(params)->start_seeded == NULL) {
        return TERCEL_ERR_SCHEME;
    }
    /* One engine only, since the caller could give the same nonce to another. */
    tercel_options reference = *options;
    reference.flags |= TERCEL_FLAG_REFERENCE;
    tercel_sign_item item = {signature,   signature_capacity, key, message,
                             message_len, &reference,         0,   0};
    return sign_one(signature_len, &item, NULL, &(given_randomness){nonce, seed, seed_len}, work,
                    work_len);
}

static tercel_result admit_to_batch(const tercel_backend *backend, tercel_signer *signer,
                                    tercel_sign_item *item, const void *work, size_t work_len) {
    item->signature_len = 0;
    RETURN_IF_ERROR(open_sign_item(backend, signer, item));
    return check_work(work, work_len, TERCEL_SIGN_BATCH_WORK_BYTES(item->key->scheme));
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
        /* A group is a run of admitted items of one scheme and engine. */
        size_t size = 0;
        for (; next < count && size < min_size(backend->keccak_ways, MAX_WAYS); next++) {
            tercel_sign_item *item = &items[next];
            tercel_signer *signer = signers[size] = &storage[size];
            item->result = admit_to_batch(backend, signer, item, work, work_len);
            if (item->result != TERCEL_OK) {
                continue;
            }
            if (signer->params != storage->params ||
                ((signer->flags ^ storage->flags) & ENGINE_FLAGS) != 0) {
                break;
            }
            item->result = draw_for(signer, random);
            if (item->result == TERCEL_OK) {
                group[size++] = item;
            }
        }
        if (size > 0) {
            const size_t room =
                min_size(work_len, 2 * TERCEL_SIGN_BATCH_WORK_BYTES(storage->key.scheme));
            tercel_cpu_state state;
            tercel_guard_enter(&state);
            const uint8_t *end =
                sign_items(backend, group, signers, size, NULL, arena_over(work, room));
            tercel_guard_leave(&state);
            const size_t used = (size_t)(end - (uint8_t *)work);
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
