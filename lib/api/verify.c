/* Verification's entry points: single, streamed and batched. */
#include "api/arguments.h"
#include "api/dispatch.h"
#include "base/secret.h"
#include "scheme/verifier.h"

#define OPEN_STREAM 0x52455654U
#define BINDING_BYTES 32

/* The key and the signature stay in the caller's memory, which may be reused by mistake for bytes
 * that an attacker chose. So the stream holds a hash of them, and not a checksum. */
typedef struct {
    tercel_verifier verifier;
    uint8_t binding[BINDING_BYTES];
} MAY_ALIAS open_stream;

_Static_assert(sizeof(open_stream) <= sizeof(tercel_verify_stream), "the stream holds it");

RUNS_ONCE static tercel_result open_verifier(tercel_verifier *verifier, const uint8_t *signature,
                                             size_t signature_len, const tercel_public_key *key,
                                             const tercel_options *options) {
    RETURN_IF_ERROR(open_public_key(&verifier->params, key));
    RETURN_IF_ERROR(open_options(verifier->params, options, 0, true));
    if (is_missing(signature, signature_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    verifier->key = *key;
    verifier->wanted_form = options->form;
    return tercel_parse_signature(verifier->params, &verifier->signature, signature, signature_len,
                                  TERCEL_FORM_ANY)
               ? TERCEL_OK
               : TERCEL_ERR_SIGNATURE_MALFORMED;
}

/* Opens an item whose work memory is `ways` times that of one verification. */
static tercel_result open_item(tercel_verifier *verifier, const tercel_verify_item *item,
                               const void *work, size_t work_len, size_t ways) {
    RETURN_IF_ERROR(
        open_verifier(verifier, item->signature, item->signature_len, item->key, item->options));
    RETURN_IF_ERROR(check_input(item->options, item->message, item->message_len));
    return check_work(work, work_len, ways * verifier->params->verify_work_len);
}

/* With the ct form the message is secret, and so is all that is computed from it. */
static bool hides_message(const tercel_verifier *verifier) {
    return verifier->signature.form == TERCEL_FORM_CT;
}

static void wipe_traces(tercel_verifier *verifier, void *work) {
    wipe(work, verifier->params->verify_work_len);
    wipe(&verifier->message, sizeof verifier->message);
}

RUNS_ONCE NEVER_INLINE static void check_group(const tercel_backend *backend,
                                               tercel_verify_item *const items[],
                                               tercel_verifier *const verifiers[], size_t count,
                                               void *work) {
    const tercel_options *options[MAX_WAYS] = {NULL};
    tercel_transfer messages[MAX_WAYS];
    tercel_result results[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        options[i] = items[i]->options;
    }
    tercel_start_verifiers(backend, verifiers, options, count);
    for (size_t i = 0; i < count; i++) {
        messages[i] =
            extend_message(&verifiers[i]->message, items[i]->message, items[i]->message_len);
    }
    tercel_shake_transfer(backend, messages, count);
    tercel_finish_verifiers(backend, results, verifiers, count, work);
    for (size_t i = 0; i < count; i++) {
        items[i]->result = results[i];
    }
}

NEVER_INLINE static void check_group_in_secret(const tercel_backend *backend,
                                               tercel_verify_item *const items[],
                                               tercel_verifier *const verifiers[], size_t count,
                                               uint8_t *work) {
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    check_group(backend, items, verifiers, count, work);
    for (size_t i = 0; i < count; i++) {
        wipe_traces(verifiers[i], work + i * verifiers[i]->params->verify_work_len);
    }
    tercel_guard_leave(&state);
}

static void verify_group(const tercel_backend *backend, tercel_verify_item *const items[],
                         tercel_verifier *const verifiers[], size_t count, void *work) {
    bool secret = false;
    for (size_t i = 0; i < count; i++) {
        secret |= hides_message(verifiers[i]);
    }
    if (secret) {
        check_group_in_secret(backend, items, verifiers, count, work);
    } else {
        check_group(backend, items, verifiers, count, work);
    }
}

tercel_result tercel_verify(const uint8_t *signature, size_t signature_len,
                            const tercel_public_key *key, const uint8_t *message,
                            size_t message_len, const tercel_options *options, void *work,
                            size_t work_len) {
    tercel_verifier verifier;
    tercel_verify_item item = {signature, signature_len,   key, message, message_len,
                               options,   TERCEL_ERR_FAULT};
    RETURN_IF_ERROR(open_item(&verifier, &item, work, work_len, 1));
    verify_group(tercel_backend_in_use(), (tercel_verify_item *[]){&item},
                 (tercel_verifier *[]){&verifier}, 1, work);
    return item.result;
}

tercel_result tercel_verify_batch(tercel_verify_item *items, size_t count, void *work,
                                  size_t work_len) {
    if (is_missing(items, count)) {
        return TERCEL_ERR_ARGUMENT;
    }
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_verifier storage[MAX_WAYS], *verifiers[MAX_WAYS];
    tercel_verify_item *group[MAX_WAYS];
    for (size_t next = 0; next < count;) {
        /* A group is a run of well-formed items of one scheme. */
        size_t size = 0;
        for (; next < count && size < backend->keccak_ways; next++) {
            tercel_verify_item *item = &items[next];
            if (size > 0 && item->key != NULL && item->key->scheme != group[0]->key->scheme) {
                break;
            }
            verifiers[size] = &storage[size];
            item->result = open_item(verifiers[size], item, work, work_len, 8);
            if (item->result == TERCEL_OK) {
                item->result = TERCEL_ERR_FAULT;
                group[size++] = item;
            }
        }
        if (size > 0) {
            verify_group(backend, group, verifiers, size, work);
        }
    }
    for (size_t i = 0; i < count; i++) {
        RETURN_IF_ERROR(items[i].result);
    }
    return TERCEL_OK;
}

RUNS_ONCE NEVER_INLINE static void bind_inputs(uint8_t binding[BINDING_BYTES],
                                               const tercel_verifier *verifier) {
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_public_key *key = &verifier->key;
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    tercel_shake_absorb(backend, &sponge, key->data,
                        key->prepared ? prepared_public_len(verifier->params) : key->len);
    tercel_shake_absorb(backend, &sponge, verifier->signature.bytes, verifier->signature.len);
    tercel_shake_pad(backend, &sponge);
    tercel_shake_squeeze(backend, &sponge, binding, BINDING_BYTES);
}

RUNS_ONCE NEVER_INLINE static bool inputs_are_unchanged(const open_stream *stream) {
    uint8_t binding[BINDING_BYTES], difference = 0;
    bind_inputs(binding, &stream->verifier);
    for (size_t i = 0; i < sizeof binding; i++) {
        difference |= binding[i] ^ stream->binding[i];
    }
    return difference == 0;
}

RUNS_ONCE tercel_result tercel_verify_start(tercel_verify_stream *stream, const uint8_t *signature,
                                            size_t signature_len, const tercel_public_key *key,
                                            const tercel_options *options) {
    tercel_verifier *verifier = (tercel_verifier *)stream;
    if (verifier == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    verifier->magic = 0;
    RETURN_IF_ERROR(open_verifier(verifier, signature, signature_len, key, options));
    tercel_start_verifiers(tercel_backend_in_use(), &verifier, &options, 1);
    bind_inputs(((open_stream *)stream)->binding, verifier);
    verifier->magic = OPEN_STREAM;
    return TERCEL_OK;
}

static tercel_result check_stream(const tercel_verifier *verifier) {
    return verifier == NULL                 ? TERCEL_ERR_ARGUMENT
           : verifier->magic != OPEN_STREAM ? TERCEL_ERR_STREAM
                                            : TERCEL_OK;
}

tercel_result tercel_verify_update(tercel_verify_stream *stream, const uint8_t *data, size_t len) {
    tercel_verifier *verifier = (tercel_verifier *)stream;
    RETURN_IF_ERROR(check_stream(verifier));
    if (is_missing(data, len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    tercel_transfer transfer = extend_message(&verifier->message, data, len);
    tercel_cpu_state state;
    const bool secret = hides_message(verifier);
    if (secret) {
        tercel_guard_enter(&state);
    }
    tercel_shake_transfer(tercel_backend_in_use(), &transfer, 1);
    if (secret) {
        tercel_guard_leave(&state);
    }
    return TERCEL_OK;
}

RUNS_ONCE tercel_result tercel_verify_finish(tercel_verify_stream *stream, void *work,
                                             size_t work_len) {
    tercel_verifier *verifier = (tercel_verifier *)stream;
    RETURN_IF_ERROR(check_stream(verifier));
    RETURN_IF_ERROR(check_work(work, work_len, verifier->params->verify_work_len));
    verifier->magic = 0;
    const bool fits = tercel_input_fits(verifier->message.input, verifier->message.len);
    const bool unchanged = inputs_are_unchanged((open_stream *)stream);
    wipe(((open_stream *)stream)->binding, BINDING_BYTES);
    if (!fits || !unchanged) {
        wipe(&verifier->message, sizeof verifier->message);
        return fits ? TERCEL_ERR_KEY_CHANGED : TERCEL_ERR_DIGEST_LENGTH;
    }
    tercel_result result = TERCEL_ERR_FAULT;
    tercel_cpu_state state;
    const bool secret = hides_message(verifier);
    if (secret) {
        tercel_guard_enter(&state);
    }
    tercel_finish_verifiers(tercel_backend_in_use(), &result, &verifier, 1, work);
    if (secret) {
        wipe_traces(verifier, work);
        tercel_guard_leave(&state);
    }
    return result;
}
