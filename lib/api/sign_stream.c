/* Signing a message that arrives in pieces. Between calls the signer is in the caller's memory, so
 * each call seals it, and the next one checks the seal before it believes anything else. */
#include "api/arguments.h"

#ifndef TERCEL_NO_SIGN

#include "api/dispatch.h"
#include "api/sign_steps.h"

#define OPEN_SIGN_STREAM 0x47495354U

typedef struct {
    tercel_checksum seal; /* of all that follows, to the end of the tercel_sign_stream */
    tercel_signer signer;
    tercel_checksum key_fingerprint;
    const char *arithmetic; /* the name that its nonce derives from */
    uint32_t magic;
} MAY_ALIAS open_sign_stream;

_Static_assert(sizeof(open_sign_stream) <= sizeof(tercel_sign_stream), "the stream holds it");

/* The seal that the stream would have with this signer. A deterministic stream has no room for a
 * twin, so each call makes one from the signer, checks it against the seal, and seals it in the
 * signer's place: whichever of the two is damaged meanwhile, the next check fails. */
static tercel_checksum seal_with(const open_sign_stream *stream, const tercel_signer *signer) {
    tercel_checksum sum = checksum_of(signer, sizeof *signer);
    extend_checksum(&sum, &stream->key_fingerprint,
                    sizeof(tercel_sign_stream) - offsetof(open_sign_stream, key_fingerprint));
    return sum;
}

static tercel_result end_with(open_sign_stream *stream, tercel_result result) {
    wipe(stream, sizeof(tercel_sign_stream));
    return result;
}

static tercel_result check_seal(open_sign_stream *stream, const tercel_signer *signer) {
    return checksums_equal(stream->seal, seal_with(stream, signer))
               ? TERCEL_OK
               : end_with(stream, TERCEL_ERR_FAULT);
}

static tercel_result check_sign_stream(open_sign_stream *stream) {
    return stream == NULL                      ? TERCEL_ERR_ARGUMENT
           : stream->magic != OPEN_SIGN_STREAM ? TERCEL_ERR_STREAM
                                               : check_seal(stream, &stream->signer);
}

static tercel_result make_twin(tercel_signer *twin, open_sign_stream *stream) {
    memcpy(twin, &stream->signer, sizeof *twin);
    freeze(twin);
    return check_seal(stream, twin);
}

NEVER_INLINE static tercel_result start_stream(const tercel_backend *backend,
                                               open_sign_stream *stream,
                                               const tercel_options *options) {
    tercel_signer twin, *signer = &stream->signer;
    if (!tercel_key_is_whole(backend, &signer->key)) {
        return end_with(stream, TERCEL_ERR_FAULT);
    }
    stream->key_fingerprint = tercel_key_fingerprint(&signer->key);
    stream->arithmetic = engine_of(backend, signer)->arithmetic;
    stream->magic = OPEN_SIGN_STREAM;
    const tercel_message_part message = {.options = options};
    tercel_signer *sealed = has_twin(signer) ? memcpy(&twin, signer, sizeof twin) : signer;
    tercel_start_signers(backend, &signer, &message, 1);
    if (sealed != signer) {
        tercel_start_signers(backend, &sealed, &message, 1);
    }
    stream->seal = seal_with(stream, sealed);
    return TERCEL_OK;
}

tercel_result tercel_sign_start(tercel_sign_stream *opaque, const tercel_private_key *key,
                                const tercel_options *options, const tercel_random *random) {
    open_sign_stream *stream = (open_sign_stream *)opaque;
    if (stream == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    memset(opaque, 0, sizeof *opaque);
    const tercel_backend *backend = tercel_backend_in_use();
    RETURN_IF_ERROR(open_signer(backend, &stream->signer, key, options));
    RETURN_IF_ERROR(draw_for(&stream->signer, random));
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    const tercel_result result = start_stream(backend, stream, options);
    tercel_guard_leave(&state);
    return result;
}

NEVER_INLINE static tercel_result update_stream(open_sign_stream *stream, const uint8_t *data,
                                                size_t len) {
    tercel_signer twin, *sealed = &stream->signer;
    if (has_twin(sealed)) {
        RETURN_IF_ERROR(make_twin(sealed = &twin, stream));
        tercel_update_twins(tercel_backend_in_use(), &stream->signer, &twin, data, len);
    } else {
        tercel_update_signers(tercel_backend_in_use(), &sealed,
                              &(tercel_message_part){NULL, data, len}, 1);
    }
    stream->seal = seal_with(stream, sealed);
    return TERCEL_OK;
}

tercel_result tercel_sign_update(tercel_sign_stream *opaque, const uint8_t *data, size_t len) {
    open_sign_stream *stream = (open_sign_stream *)opaque;
    RETURN_IF_ERROR(check_sign_stream(stream));
    if (is_missing(data, len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    /* Deterministic signing mixes the message with the key, and the ct form keeps it secret. */
    const bool secret = has_twin(&stream->signer) || stream->signer.form == TERCEL_FORM_CT;
    if (!secret) {
        return update_stream(stream, data, len);
    }
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    const tercel_result result = update_stream(stream, data, len);
    tercel_guard_leave(&state);
    return result;
}

/* The key's memory may have been damaged, wiped or given to another key since the start. */
static tercel_result check_stream_key(const tercel_backend *backend,
                                      const open_sign_stream *stream) {
    const tercel_signer *signer = &stream->signer;
    RETURN_IF_ERROR(tercel_check_private_key(signer->params, &signer->key));
    if (!tercel_key_is_whole(backend, &signer->key)) {
        return TERCEL_ERR_FAULT;
    }
    return checksums_equal(stream->key_fingerprint, tercel_key_fingerprint(&signer->key))
               ? TERCEL_OK
               : TERCEL_ERR_KEY_CHANGED;
}

/* The back end may have changed to one that rounds differently. */
static tercel_result check_arithmetic(const tercel_backend *backend,
                                      const open_sign_stream *stream) {
    const char *now = engine_of(backend, &stream->signer)->arithmetic, *then = stream->arithmetic;
    for (size_t i = 0; now != NULL && i < ARITHMETIC_NAME_BYTES; i++) {
        if (now[i] != then[i]) {
            return TERCEL_ERR_ENGINE;
        }
    }
    return TERCEL_OK;
}

NEVER_INLINE static tercel_result finish_stream(const tercel_backend *backend, uint8_t *signature,
                                                size_t *signature_len, open_sign_stream *stream,
                                                uint8_t *work, size_t work_len) {
    tercel_signer *signer = &stream->signer;
    if (!tercel_input_fits(signer->message.input, signer->message.len)) {
        return TERCEL_ERR_DIGEST_LENGTH;
    }
    RETURN_IF_ERROR(check_stream_key(backend, stream));
    const tercel_arena room =
        arena_over(work, min_size(work_len, TERCEL_SIGN_WORK_BYTES(signer->key.scheme)));
    const uint8_t *end = work + sizeof *signer;
    tercel_result result = has_twin(signer) ? make_twin((tercel_signer *)work, stream) : TERCEL_OK;
    if (result == TERCEL_OK) {
        tercel_sign_job *job;
        end = (has_twin(signer) ? tercel_finish_twice : tercel_finish_signers)(backend, &job,
                                                                               &signer, 1, room);
        result = release(signature, signature_len, job);
    }
    wipe(work, (size_t)(end - work));
    return result;
}

tercel_result tercel_sign_finish(uint8_t *signature, size_t signature_capacity,
                                 size_t *signature_len, tercel_sign_stream *opaque, void *work,
                                 size_t work_len) {
    open_sign_stream *stream = (open_sign_stream *)opaque;
    RETURN_IF_ERROR(clear_length(signature_len));
    RETURN_IF_ERROR(check_sign_stream(stream));
    const tercel_signer *signer = &stream->signer;
    RETURN_IF_ERROR(
        check_output(signature, signature_capacity, form_size(signer->params, signer->form)));
    RETURN_IF_ERROR(check_work(work, work_len, tercel_least_sign_work(signer)));
    const tercel_backend *backend = tercel_backend_in_use();
    RETURN_IF_ERROR(check_arithmetic(backend, stream));
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    const tercel_result result =
        end_with(stream, finish_stream(backend, signature, signature_len, stream, work, work_len));
    tercel_guard_leave(&state);
    return result;
}

#endif
