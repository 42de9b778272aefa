/* Runs each chosen operation through check_operation.
 * Usage: PROGRAM BACKENDS SCHEMES OPERATIONS [branch|index]
 * Each of the first three is "all" or a list with commas. The fourth plants a leak. */
#include "operations.h"

#include <stdio.h>
#include <string.h>

#include <tercel/tercel.h>

#include "base/secret.h"

#define LARGEST TERCEL_FN_DSA_PRE1_1024
enum { BATCH_ITEMS = 3, MESSAGE_BYTES = 150 };

static struct {
    uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
    uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
    uint8_t entropy[256], message[MESSAGE_BYTES];
    uint8_t ct_signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
    size_t entropy_used;
} fixture, input;

static tercel_scheme scheme;
static tercel_private_key key;
static uint32_t engine; /* its flag, or 0 for the default */
static uint8_t signatures[BATCH_ITEMS][TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t prepared[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];

/* ---- Planted leaks. Those in signing and key generation read the end of the computation, so a
 * check that catches them has followed the secrets all the way through the library. ---- */

static enum { NO_LEAK, BRANCH_LEAK, INDEX_LEAK } planted;

static void leak(const uint8_t *secret, size_t len) {
    static volatile uint8_t table[256];
    for (size_t i = 0; planted != NO_LEAK && i < len; i++) {
        if (planted == INDEX_LEAK) {
            table[0] = table[secret[i]];
        } else if (secret[i] & 1) {
            __asm__ volatile("nop; nop; nop; nop; nop; nop; nop; nop" : : : "memory");
        }
    }
}

static bool checking;

void tercel_observe(tercel_event event, void *data, size_t len) {
    if (checking && event == TERCEL_EVENT_SECRET) {
        on_secret(data, len);
    } else if (checking && event == TERCEL_EVENT_DECLASSIFY) {
        on_declassify(data, len);
    } else if (checking && event == TERCEL_EVENT_SHORT_VECTOR) {
        leak(data, len);
    }
}

/* ---- The operations ---- */

static int draw_entropy(void *state, uint8_t *out, size_t len) {
    (void)state;
    for (size_t i = 0; i < len; i++) {
        out[i] = input.entropy[input.entropy_used++ % sizeof input.entropy];
    }
    return 0;
}

static const tercel_random random_source = {draw_entropy, NULL};

static bool any_scheme(void) { return true; }
static bool is_fn_dsa(void) { return tercel_signature_size(scheme, TERCEL_FORM_CT) == 0; }
static bool is_randomised(void) { return scheme != TERCEL_FALCON_DET_1024; }
static bool is_falcon(void) { return !is_fn_dsa(); }
static bool is_plain_falcon(void) { return is_falcon() && is_randomised(); }

static tercel_options usual_options(void) {
    return (tercel_options){.form = is_fn_dsa() ? TERCEL_FORM_PADDED : TERCEL_FORM_COMPRESSED,
                            .flags = engine};
}

static tercel_result keygen(void) {
    tercel_result result = tercel_keygen(input.private_key, sizeof input.private_key,
                                         input.public_key, sizeof input.public_key, scheme,
                                         &random_source, work, TERCEL_KEYGEN_WORK_BYTES(scheme));
    leak(input.private_key + key.len - 256, 128); /* a part of F */
    return result;
}

static tercel_result keygen_from_seed(void) {
    return tercel_keygen_from_seed(input.private_key, sizeof input.private_key, input.public_key,
                                   sizeof input.public_key, scheme, input.entropy, 48, work,
                                   TERCEL_KEYGEN_WORK_BYTES(scheme));
}

static tercel_result load_key(void) {
    leak(input.private_key + 1, 128);
    return tercel_derive_public_key(input.public_key, sizeof input.public_key, &key, work,
                                    TERCEL_KEY_WORK_BYTES(scheme));
}

static tercel_result sign_with(const tercel_private_key *signer, tercel_options options,
                               size_t work_len) {
    size_t len;
    return tercel_sign(signatures[0], sizeof signatures[0], &len, signer, input.message,
                       MESSAGE_BYTES, &options, &random_source, work, work_len);
}

static tercel_result sign(void) {
    return sign_with(&key, usual_options(), TERCEL_SIGN_WORK_BYTES(scheme));
}

static tercel_result sign_low_memory(void) {
    return sign_with(&key, usual_options(),
                     engine == TERCEL_FLAG_FIXED_POINT ? TERCEL_SIGN_FIXED_POINT_WORK_BYTES(scheme)
                                                       : TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme));
}

static tercel_result sign_smallest(void) {
    return sign_with(&key, usual_options(), TERCEL_SIGN_SMALLEST_WORK_BYTES(scheme));
}

static tercel_result sign_plain(void) {
    tercel_options options = usual_options();
    options.flags |= TERCEL_FLAG_PLAIN_SAMPLER;
    return sign_with(&key, options, TERCEL_SIGN_WORK_BYTES(scheme));
}

static tercel_result sign_parallel(void) {
    tercel_options options = {.form = TERCEL_FORM_PADDED, .flags = TERCEL_FLAG_PARALLEL_GENERATOR};
    return sign_with(&key, options, TERCEL_SIGN_WORK_BYTES(scheme));
}

static tercel_result sign_secret_message(void) {
    return sign_with(&key, (tercel_options){.form = TERCEL_FORM_CT},
                     TERCEL_SIGN_WORK_BYTES(scheme));
}

static tercel_result verify_secret_message(void) {
    tercel_public_key public_key = {scheme, input.public_key, TERCEL_PUBLIC_KEY_BYTES(scheme),
                                    false};
    return tercel_verify(input.ct_signature, tercel_signature_size(scheme, TERCEL_FORM_CT),
                         &public_key, input.message, MESSAGE_BYTES,
                         &(tercel_options){.form = TERCEL_FORM_CT}, work, sizeof work);
}

static tercel_result prepare(tercel_private_key *out) {
    return tercel_prepare_private_key_for(out, prepared, sizeof prepared, &key, engine, work,
                                          TERCEL_KEY_WORK_BYTES(scheme));
}

static tercel_result sign_prepared(void) {
    tercel_private_key ready;
    tercel_result result = prepare(&ready);
    return result != TERCEL_OK
               ? result
               : sign_with(&ready, usual_options(), TERCEL_SIGN_PREPARED_WORK_BYTES(scheme));
}

/* The first `prepared` items have the prepared key, and the others the encoded one. */
static tercel_result sign_batch_with(size_t prepared) {
    tercel_private_key ready;
    tercel_options options = usual_options();
    tercel_sign_item items[BATCH_ITEMS];
    for (size_t i = 0; i < BATCH_ITEMS; i++) {
        items[i] = (tercel_sign_item){.signature = signatures[i],
                                      .signature_capacity = sizeof signatures[i],
                                      .key = i < prepared ? &ready : &key,
                                      .message = input.message,
                                      .message_len = MESSAGE_BYTES >> i,
                                      .options = &options};
    }
    tercel_result result = prepare(&ready);
    return result != TERCEL_OK ? result
                               : tercel_sign_batch(items, BATCH_ITEMS, &random_source, work,
                                                   TERCEL_SIGN_BATCH_WORK_BYTES(scheme));
}

static tercel_result sign_batch(void) { return sign_batch_with(2); }
static tercel_result sign_batch_encoded(void) { return sign_batch_with(0); }

static const struct operation {
    const char *name;
    tercel_result (*run)(void);
    bool (*applies)(void);
    bool secret_message;
    uint32_t engine;
} operations[] = {
    {"keygen", keygen, any_scheme, false, 0},
    {"keygen-seed", keygen_from_seed, is_falcon, false, 0},
    {"load", load_key, any_scheme, false, 0},
    {"sign", sign, any_scheme, false, 0},
    {"sign-low-memory", sign_low_memory, any_scheme, false, 0},
    {"sign-prepared", sign_prepared, any_scheme, false, 0},
    {"sign-batch", sign_batch, any_scheme, false, 0},
    {"sign-batch-encoded", sign_batch_encoded, any_scheme, false, 0},
    {"sign-reference", sign, is_plain_falcon, false, TERCEL_FLAG_REFERENCE},
    {"sign-reference-batch", sign_batch, is_plain_falcon, false, TERCEL_FLAG_REFERENCE},
    {"sign-plain", sign_plain, any_scheme, false, TERCEL_FLAG_REFERENCE},
    {"sign-parallel", sign_parallel, is_fn_dsa, false, 0},
    {"sign-fixed", sign_low_memory, is_randomised, false, TERCEL_FLAG_FIXED_POINT},
    {"sign-fixed-smallest", sign_smallest, is_randomised, false, TERCEL_FLAG_FIXED_POINT},
    {"sign-fixed-stored", sign, is_randomised, false, TERCEL_FLAG_FIXED_POINT},
    {"sign-fixed-batch", sign_batch, is_randomised, false, TERCEL_FLAG_FIXED_POINT},
    {"sign-ct", sign_secret_message, is_falcon, true, 0},
    {"verify-ct", verify_secret_message, is_falcon, true, 0},
};
static const struct operation *current;

void load_inputs(void (*mark)(void *secret, size_t len)) {
    input = fixture;
    engine = current->engine;
    mark(input.private_key + 1, key.len - 1); /* all but the header */
    mark(input.entropy, sizeof input.entropy);
    if (current->secret_message) {
        mark(input.message, sizeof input.message);
    }
}

bool run_operation(void) {
    checking = true;
    tercel_result result = current->run();
    checking = false;
    return result == TERCEL_OK;
}

/* ---- Choosing what to run ---- */

static bool make_fixture(void) {
    memset(&input, 0, sizeof input);
    engine = 0;
    for (size_t i = 0; i < sizeof input.entropy; i++) {
        input.entropy[i] = (uint8_t)(i * i + (size_t)scheme);
    }
    key = (tercel_private_key){scheme, input.private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    if (tercel_backend_select(NULL) != TERCEL_OK || keygen() != TERCEL_OK ||
        (is_falcon() && sign_secret_message() != TERCEL_OK)) {
        return false;
    }
    memcpy(input.ct_signature, signatures[0], sizeof input.ct_signature);
    input.entropy_used = 0;
    fixture = input;
    return true;
}

static bool is_listed(const char *list, const char *name) {
    if (strcmp(list, "all") == 0) {
        return true;
    }
    size_t len = strlen(name);
    for (const char *item = list; item != NULL; item = strchr(item, ',')) {
        item += *item == ',';
        if (strncmp(item, name, len) == 0 && (item[len] == ',' || item[len] == 0)) {
            return true;
        }
    }
    return false;
}

/* The number of operations checked, or -1 on failure. */
static int check_scheme(const char *backends, const char *names) {
    int checked = 0;
    const char *backend;
    for (size_t i = 0; (backend = tercel_backend_name(i)) != NULL; i++) {
        for (current = operations; current < operations + COUNT_OF(operations); current++) {
            if (is_listed(backends, backend) && is_listed(names, current->name) &&
                current->applies()) {
                printf("checking %s %s %s\n", backend, tercel_scheme_name(scheme), current->name);
                fflush(stdout);
                if (tercel_backend_select(backend) != TERCEL_OK || !check_operation()) {
                    return -1;
                }
                checked++;
            }
        }
    }
    return checked;
}

int main(int argc, char **argv) {
    static const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FALCON_1024,
                                            TERCEL_FN_DSA_PRE1_512, TERCEL_FN_DSA_PRE1_1024,
                                            TERCEL_FALCON_DET_1024};
    if (argc != 4 && argc != 5) {
        puts("usage: PROGRAM BACKENDS SCHEMES OPERATIONS [branch|index]");
        return 2;
    }
    planted = argc == 4 ? NO_LEAK : strcmp(argv[4], "branch") == 0 ? BRANCH_LEAK : INDEX_LEAK;
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        scheme = schemes[i];
        if (is_listed(argv[2], tercel_scheme_name(scheme))) {
            int checked = make_fixture() ? check_scheme(argv[1], argv[3]) : -1;
            if (checked < 0) {
                puts("FAIL: the operation did not succeed");
                return 1;
            }
            total += checked;
        }
    }
    printf("%d operations checked\n", total);
    return total > 0 ? 0 : 1;
}
