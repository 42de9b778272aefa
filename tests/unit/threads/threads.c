/* Every call runs on a 64 KiB stack, and leaves no secret there, whether it succeeds or fails.
 * Run with "share" under ThreadSanitizer, it has several threads use the same prepared keys. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/config.h"
#include "tercel/tercel.h"

#define LARGEST TERCEL_FN_DSA_PRE1_1024
#define ITEMS 9
#define PAINT 0x5C

typedef struct {
    _Alignas(64) uint8_t prepared_sk[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
    uint8_t prepared_pk[TERCEL_PREPARED_PUBLIC_KEY_BYTES(LARGEST)];
    uint8_t sk[TERCEL_PRIVATE_KEY_BYTES(LARGEST)], pk[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
    tercel_private_key encoded, private_key;
    tercel_public_key public_key;
    tercel_options options;
} shared_keys;

typedef enum {
    KEYGEN,
    DERIVE,
    PREPARE,
    SIGN,
    SIGN_LOW_MEMORY,
    SIGN_PREPARED,
    SIGN_REFERENCE,
    SIGN_FIXED,
    SIGN_FIXED_LOW_MEMORY,
    STREAM_START,
    STREAM_UPDATE,
    STREAM_FINISH,
    SIGN_BATCH,
    SIGN_WITH_BAD_KEY,
    VERIFY,
    VERIFY_BATCH,
    VERIFY_UPDATE,
    VERIFY_FINISH,
    SELF_TEST,
    CONVERT,
    OPERATIONS
} operation;

typedef struct {
    _Alignas(64) uint8_t work[TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)];
    uint8_t signatures[ITEMS][2048];
    tercel_sign_item signing[ITEMS];
    tercel_verify_item verifying[ITEMS];
    tercel_sign_stream stream;
    tercel_verify_stream verify_stream;
    operation step;
    tercel_result result;
} job;

static shared_keys keys;
static const uint8_t message[] = "a message";
static uint8_t randomness[48];

static int give_randomness(void *state, uint8_t *out, size_t len) {
    (void)state;
    memcpy(out, randomness, len);
    return 0;
}

static const tercel_random source = {give_randomness, NULL};

static tercel_result sign_one(job *j, const tercel_private_key *key, tercel_size_kind size) {
    return tercel_sign(j->signatures[0], 2048, &j->signing[0].signature_len, key, message,
                       sizeof message, &keys.options, &source, j->work,
                       tercel_size(key->scheme, size));
}

/* A deterministic key would be refused, and signs as usual. */
static tercel_result sign_by(uint32_t engine, job *j, tercel_size_kind size) {
    const bool allowed = keys.encoded.scheme != TERCEL_FALCON_DET_1024;
    keys.options.flags = allowed ? engine : 0;
    const tercel_result result = sign_one(j, &keys.encoded, allowed ? size : TERCEL_SIZE_SIGN_WORK);
    keys.options.flags = 0;
    return result;
}

static tercel_result run_batch(job *j, bool signing) {
    for (size_t i = 0; i < ITEMS; i++) {
        j->verifying[i] = (tercel_verify_item){j->signatures[i],
                                               j->signing[i].signature_len,
                                               &keys.public_key,
                                               message,
                                               sizeof message,
                                               &keys.options,
                                               0};
        if (signing) {
            j->signing[i] = (tercel_sign_item){j->signatures[i],
                                               2048,
                                               i == 2 ? &keys.encoded : &keys.private_key,
                                               message,
                                               sizeof message,
                                               &keys.options,
                                               0,
                                               0};
        }
    }
    return signing ? tercel_sign_batch(j->signing, ITEMS, &source, j->work, sizeof j->work)
                   : tercel_verify_batch(j->verifying, ITEMS, j->work, sizeof j->work);
}

static tercel_result perform(job *j) {
    const tercel_scheme scheme = keys.encoded.scheme;
    const tercel_public_key encoded = {scheme, keys.pk, TERCEL_PUBLIC_KEY_BYTES(scheme), false};
    tercel_result result;
    size_t len;
    switch (j->step) {
    case KEYGEN:
        return tercel_keygen(keys.sk, sizeof keys.sk, keys.pk, sizeof keys.pk, scheme, &source,
                             j->work, sizeof j->work);
    case DERIVE:
        return tercel_derive_public_key(keys.pk, sizeof keys.pk, &keys.encoded, j->work,
                                        sizeof j->work);
    case PREPARE:
        result = tercel_prepare_public_key(&keys.public_key, keys.prepared_pk,
                                           sizeof keys.prepared_pk, &encoded);
        return result ? result
                      : tercel_prepare_private_key(&keys.private_key, keys.prepared_sk,
                                                   sizeof keys.prepared_sk, &keys.encoded, j->work,
                                                   sizeof j->work);
    case SIGN: return sign_one(j, &keys.encoded, TERCEL_SIZE_SIGN_WORK);
    case SIGN_LOW_MEMORY: return sign_one(j, &keys.encoded, TERCEL_SIZE_SIGN_LOW_MEMORY_WORK);
    case SIGN_PREPARED: return sign_one(j, &keys.private_key, TERCEL_SIZE_SIGN_PREPARED_WORK);
    case SIGN_REFERENCE: return sign_by(TERCEL_FLAG_REFERENCE, j, TERCEL_SIZE_SIGN_WORK);
    case SIGN_FIXED: return sign_by(TERCEL_FLAG_FIXED_POINT, j, TERCEL_SIZE_SIGN_WORK);
    case SIGN_FIXED_LOW_MEMORY:
        return sign_by(TERCEL_FLAG_FIXED_POINT, j, TERCEL_SIZE_SIGN_SMALLEST_WORK);
    case STREAM_START: return tercel_sign_start(&j->stream, &keys.encoded, &keys.options, &source);
    case STREAM_UPDATE: return tercel_sign_update(&j->stream, message, sizeof message);
    case STREAM_FINISH:
        return tercel_sign_finish(j->signatures[0], 2048, &j->signing[0].signature_len, &j->stream,
                                  j->work, sizeof j->work);
    case SIGN_BATCH: return run_batch(j, true);
    case SIGN_WITH_BAD_KEY:
        keys.sk[1000] ^= 2;
        result = tercel_sign(j->signatures[0], 2048, &len, &keys.encoded, message, sizeof message,
                             &keys.options, &source, j->work, sizeof j->work);
        keys.sk[1000] ^= 2;
        return result == TERCEL_OK ? TERCEL_ERR_FAULT : TERCEL_OK;
    case SELF_TEST: return tercel_self_test(j->work, sizeof j->work);
    case VERIFY:
        return tercel_verify(j->signatures[0], j->signing[0].signature_len, &encoded, message,
                             sizeof message, &keys.options, j->work, sizeof j->work);
    case VERIFY_BATCH: return run_batch(j, false);
    case VERIFY_UPDATE:
        result = tercel_verify_start(&j->verify_stream, j->signatures[0],
                                     j->signing[0].signature_len, &encoded, &keys.options);
        return result ? result : tercel_verify_update(&j->verify_stream, message, sizeof message);
    case VERIFY_FINISH: return tercel_verify_finish(&j->verify_stream, j->work, sizeof j->work);
    default:
        return tercel_convert_signature(j->work, 2048, &len, scheme, j->signatures[0],
                                        j->signing[0].signature_len, keys.options.form);
    }
}

static void *perform_once(void *argument) {
    job *j = argument;
    j->result = perform(j);
    return NULL;
}

/* glibc on AArch64 refuses a stack under 128 KiB, so calls are held to the top of a larger one. */
#define SMALL_STACK ((size_t)64 * 1024)
static _Alignas(4096) uint8_t stack[2 * SMALL_STACK];

static size_t deepest_use(void) {
    size_t deepest = 0;
    while (stack[deepest] == PAINT) {
        deepest++;
    }
    return deepest;
}

static bool stack_holds(const uint8_t *secret, size_t len) {
    for (size_t i = SMALL_STACK; i < sizeof stack - 8; i++) {
        for (size_t k = 0; stack[i] != 0 && stack[i] != PAINT && k + 8 <= len; k += 8) {
            if (memcmp(stack + i, secret + k, 8) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The wiped stretch must be the deepest thing on the stack, but for the frame of the wiping.
 * Calls that follow it, to copy the output, put their frames over its top. */
static bool stack_is_clean(void) {
    size_t zeros = 0;
    for (size_t i = deepest_use() + 256; stack[i] == 0; i++) {
        zeros++;
    }
    return zeros >= TERCEL_STACK_WIPE_BYTES - 512 && !stack_holds(keys.sk + 1, 768) &&
           !stack_holds(randomness, sizeof randomness) && !stack_holds(message, sizeof message);
}

/* The message is secret in the ct form, and deterministic signing mixes it with the key. */
static bool handles_secrets(operation step) {
    const bool ct = keys.options.form == TERCEL_FORM_CT;
    return step == STREAM_UPDATE ? ct || keys.encoded.scheme == TERCEL_FALCON_DET_1024
           : step >= VERIFY      ? ct && step < SELF_TEST
                                 : true;
}

static bool runs_on_small_stack(job *j) {
    pthread_attr_t attributes;
    pthread_t thread;
    memset(stack, PAINT, sizeof stack);
    return pthread_attr_init(&attributes) == 0 &&
           pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
           pthread_create(&thread, &attributes, perform_once, j) == 0 &&
           pthread_join(thread, NULL) == 0 && j->result == TERCEL_OK &&
           deepest_use() > SMALL_STACK && (!handles_secrets(j->step) || stack_is_clean());
}

static void *use_shared_keys(void *argument) {
    static const operation steps[] = {SIGN_PREPARED, VERIFY, SIGN_BATCH, VERIFY_BATCH};
    job *j = argument;
    for (size_t i = 0; i < COUNT_OF(steps) && j->result == TERCEL_OK; i++) {
        j->step = steps[i];
        j->result = perform(j);
    }
    return NULL;
}

/* Meanwhile this thread changes the process-wide choices. */
static bool threads_share_keys(job jobs[3]) {
    pthread_t threads[3];
    bool good = true;
    for (jobs->step = KEYGEN; jobs->step <= PREPARE; jobs->step++) {
        good &= perform(jobs) == TERCEL_OK;
    }
    for (size_t i = 0; i < 3; i++) {
        good &= pthread_create(&threads[i], NULL, use_shared_keys, &jobs[i]) == 0;
    }
    for (size_t i = 0; good && i < 3; i++) {
        good = tercel_backend_select(tercel_backend_name(i % 2)) == TERCEL_OK &&
               pthread_join(threads[i], NULL) == 0 && jobs[i].result == TERCEL_OK;
    }
    return good;
}

int main(int argc, char **argv) {
    static const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FALCON_1024,
                                            TERCEL_FN_DSA_PRE1_512, LARGEST,
                                            TERCEL_FALCON_DET_1024};
    static job jobs[3];
    const bool share = argc > 1 && strcmp(argv[1], "share") == 0;
    const char *only = getenv("TERCEL_BACKEND");
    unsigned passed = 0, failed = 0;
    for (size_t i = 0; i < sizeof randomness; i++) {
        randomness[i] = (uint8_t)(i * i + 101);
    }
    for (size_t s = 0; s < COUNT_OF(schemes); s++) {
        keys.encoded =
            (tercel_private_key){schemes[s], keys.sk, TERCEL_PRIVATE_KEY_BYTES(schemes[s]), false};
        keys.options.form = schemes[s] == TERCEL_FALCON_1024       ? TERCEL_FORM_CT
                            : schemes[s] == TERCEL_FALCON_DET_1024 ? TERCEL_FORM_COMPRESSED
                                                                   : TERCEL_FORM_PADDED;
        if (share) {
            *(threads_share_keys(jobs) ? &passed : &failed) += 1;
        }
        for (size_t b = 0; !share && tercel_backend_name(b) != NULL; b++) {
            if (only != NULL && strcmp(only, tercel_backend_name(b)) != 0) {
                continue;
            }
            failed += tercel_backend_select(tercel_backend_name(b)) != TERCEL_OK;
            for (jobs->step = KEYGEN; jobs->step < OPERATIONS; jobs->step++) {
                if (runs_on_small_stack(jobs)) {
                    passed++;
                } else {
                    printf("FAILED  operation %d of %s on %s\n", (int)jobs->step,
                           tercel_scheme_name(schemes[s]), tercel_backend_current());
                    failed++;
                }
            }
        }
    }
    printf("%u passed, %u failed\n", passed, failed);
    return failed > 0;
}
