/* Names, sizes and texts. */
#include "base/secret.h"
#include "scheme/params.h"

const char *tercel_version(void) { return TERCEL_VERSION; }

const char *tercel_result_text(tercel_result result) {
    switch (result) {
    case TERCEL_OK: return "success";
    case TERCEL_ERR_SIGNATURE_INVALID: return "the signature is not valid for this key and message";
    case TERCEL_ERR_SIGNATURE_MALFORMED: return "the signature is malformed";
    case TERCEL_ERR_KEY_MALFORMED: return "the key is malformed";
    case TERCEL_ERR_KEY_INVALID: return "the private key is not a valid basis";
    case TERCEL_ERR_KEY_HASH: return "the private key's stored key hash does not match it";
    case TERCEL_ERR_SCHEME: return "the scheme is unknown, or does not offer this operation";
    case TERCEL_ERR_FORM: return "the scheme does not offer this signature form here";
    case TERCEL_ERR_OPTION: return "the scheme does not offer this context, pre-hash or flag here";
    case TERCEL_ERR_CONTEXT_LENGTH: return "the context is longer than 255 bytes";
    case TERCEL_ERR_DIGEST_LENGTH: return "the digest has the wrong length";
    case TERCEL_ERR_SEED_LENGTH: return "the seed is shorter than 32 bytes";
    case TERCEL_ERR_OUTPUT_SIZE: return "an output buffer is too short";
    case TERCEL_ERR_WORK_SIZE: return "the work memory is too short";
    case TERCEL_ERR_ALIGNMENT: return "work or prepared-key memory is not aligned to 64 bytes";
    case TERCEL_ERR_RANDOM: return "the random source failed";
    case TERCEL_ERR_ARGUMENT: return "an argument is missing or unusable";
    case TERCEL_ERR_STREAM: return "the stream is not started, or is already finished";
    case TERCEL_ERR_BACKEND: return "the back end is unknown, or this CPU cannot run it";
    case TERCEL_ERR_FAULT: return "a self-check failed: memory or the processor is faulty";
    case TERCEL_ERR_DOES_NOT_FIT: return "the signature is too long for this form";
    case TERCEL_ERR_KEY_CHANGED: return "the key or signature changed while the stream was open";
    case TERCEL_ERR_ENGINE: return "the engine is not built in, or the key is prepared for another";
    case TERCEL_ERR_SIGNATURE_FORM: return "the signature is in another form than was asked for";
    default: return "unknown result code";
    }
}

const char *tercel_scheme_name(tercel_scheme scheme) {
    const tercel_params *params = tercel_params_of(scheme);
    return params != NULL ? params->name : NULL;
}

/* Falcon's sizes, to which a line of schemes.def may add a key hash and spare memory. */
size_t tercel_size(tercel_scheme scheme, tercel_size_kind kind) {
#define SIZE(name) \
    [TERCEL_SIZE_##name - 1] = { \
        TERCEL_##name##_BYTES(TERCEL_FALCON_512), \
        TERCEL_##name##_BYTES(TERCEL_FALCON_1024) \
    }
    static const uint32_t sizes[][2] = {
        SIZE(PUBLIC_KEY),
        SIZE(PRIVATE_KEY),
        SIZE(SIGNATURE_MAX),
        SIZE(PREPARED_PUBLIC_KEY),
        SIZE(PREPARED_PRIVATE_KEY),
        SIZE(KEYGEN_WORK),
        SIZE(KEY_WORK),
        SIZE(SIGN_WORK),
        SIZE(SIGN_LOW_MEMORY_WORK),
        SIZE(SIGN_PREPARED_WORK),
        SIZE(SIGN_BATCH_WORK),
        SIZE(VERIFY_WORK),
        SIZE(VERIFY_BATCH_WORK),
        SIZE(SIGN_FIXED_POINT_WORK),
        SIZE(SIGN_SMALLEST_WORK),
    };
    const tercel_params *params = tercel_params_of(scheme);
    if (params == NULL || (uint32_t)kind - 1 >= COUNT_OF(sizes)) {
        return 0;
    }
    const size_t size = sizes[kind - 1][params->logn - 9];
    return kind == TERCEL_SIZE_PRIVATE_KEY ? size + params->key_hash_len
           : kind == TERCEL_SIZE_SIGN_SMALLEST_WORK
               ? size + min_size(params->spare_len, TERCEL_STREAM_BYTES)
           : kind == TERCEL_SIZE_SIGN_LOW_MEMORY_WORK || kind == TERCEL_SIZE_SIGN_FIXED_POINT_WORK
               ? size + params->spare_len
               : size;
}

size_t tercel_signature_size(tercel_scheme scheme, tercel_form form) {
    const tercel_params *params = tercel_params_of(scheme);
    return params != NULL ? form_size(params, form) : 0;
}

void tercel_wipe(void *memory, size_t len) {
    if (memory != NULL) {
        wipe(memory, len);
    }
}
