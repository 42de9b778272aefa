/* The libFuzzer entry points. `fuzzer TARGET CORPUS [libFuzzer options]` adds the target's seeds to
 * the corpus and fuzzes; with a file in place of CORPUS it replays that file. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "api/dispatch.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CONSTANT_OF(constant, ...) constant,
static const tercel_scheme schemes[] = {TERCEL_SCHEMES(CONSTANT_OF)};
static const fuzz_target *const targets[] = {&public_key_target, &private_key_target,
                                             &signature_target,  &signed_message_target,
                                             &verify_target,     &norm_target};

static const fuzz_target *target;
static const char *corpus;
static size_t backend_count;
static unsigned long long verdicts[2];
static void *allocations[64];
static size_t allocation_count;
static uint64_t random_counter;

void require_at(bool ok, const char *condition, const char *file, int line) {
    if (!ok) {
        fprintf(stderr, "%s:%d: on %s: %s\n", file, line, tercel_backend_current(), condition);
        abort();
    }
}

void *exact_memory(size_t len) {
    REQUIRE(allocation_count < COUNT(allocations));
    REQUIRE(posix_memalign(&allocations[allocation_count], TERCEL_ALIGNMENT, len) == 0);
    return allocations[allocation_count++];
}

static void free_exact_memory(void) {
    while (allocation_count > 0) {
        free(allocations[--allocation_count]);
    }
}

uint8_t take_byte(fuzz_input *input) {
    if (input->rest.len == 0) {
        return 0;
    }
    input->rest.len--;
    return *input->rest.data++;
}

bytes take(fuzz_input *input, size_t len) {
    len = len < input->rest.len ? len : input->rest.len;
    const bytes copy = {memcpy(exact_memory(len), input->rest.data, len), len};
    input->rest = (bytes){input->rest.data + len, input->rest.len - len};
    return copy;
}

bytes take_field(fuzz_input *input) {
    const size_t low = take_byte(input);
    return take(input, low + 256 * (size_t)take_byte(input));
}

bool equal(bytes a, bytes b) { return a.len == b.len && memcmp(a.data, b.data, a.len) == 0; }

static int fill_by_counting(void *state, uint8_t *out, size_t len) {
    uint64_t *counter = state;
    memset(out, 0, len);
    memcpy(out, counter, len < sizeof *counter ? len : sizeof *counter);
    ++*counter;
    return 0;
}

const tercel_random repeatable_random = {fill_by_counting, &random_counter};

/* ---- Seeds ---- */

static void write_seed(const example *valid, const bytes *parts, size_t count, bool with_lengths) {
    static unsigned serial;
    size_t scheme = 0;
    while (schemes[scheme] != valid->scheme) {
        scheme++;
    }
    for (size_t backend = 0; backend <= backend_count; backend++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%u", corpus, serial++);
        FILE *file = fopen(path, "wb");
        REQUIRE(file != NULL);
        fprintf(file, "%c%c%c", (int)scheme, backend < backend_count ? (int)backend : 0x80,
                valid->form - 1);
        for (size_t i = 0; i < count; i++) {
            if (with_lengths) {
                fprintf(file, "%c%c", (int)(parts[i].len % 256), (int)(parts[i].len / 256));
            }
            fwrite(parts[i].data, 1, parts[i].len, file);
        }
        REQUIRE(fclose(file) == 0);
    }
}

void add_seed(const example *valid, const bytes *parts, size_t count) {
    write_seed(valid, parts, count, true);
}

void add_plain_seed(const example *valid, bytes data) { write_seed(valid, &data, 1, false); }

static void seed_scheme(tercel_scheme scheme) {
    static const uint8_t message[32] = "as long as a SHA-256 digest";
    const size_t private_len = TERCEL_PRIVATE_KEY_BYTES(scheme);
    const size_t public_len = TERCEL_PUBLIC_KEY_BYTES(scheme);
    const size_t capacity = TERCEL_SIGNATURE_MAX_BYTES(scheme);
    uint8_t *private_key = exact_memory(private_len);
    uint8_t *public_key = exact_memory(public_len);
    uint8_t *signature = exact_memory(capacity);
    REQUIRE(tercel_keygen(private_key, private_len, public_key, public_len, scheme,
                          &repeatable_random, exact_memory(TERCEL_KEYGEN_WORK_BYTES(scheme)),
                          TERCEL_KEYGEN_WORK_BYTES(scheme)) == TERCEL_OK);
    const tercel_private_key key = {scheme, private_key, private_len, false};
    for (tercel_form form = TERCEL_FORM_COMPRESSED; form < TERCEL_FORM_ANY; form++) {
        size_t len = 0;
        if (tercel_signature_size(scheme, form) == 0) {
            continue;
        }
        REQUIRE(tercel_sign(signature, capacity, &len, &key, message, sizeof message,
                            &(tercel_options){.form = form}, &repeatable_random,
                            exact_memory(TERCEL_SIGN_WORK_BYTES(scheme)),
                            TERCEL_SIGN_WORK_BYTES(scheme)) == TERCEL_OK);
        target->seed(&(example){scheme,
                                form,
                                {private_key, private_len},
                                {public_key, public_len},
                                {message, sizeof message},
                                {signature, len}});
    }
    free_exact_memory();
}

/* ---- Entry points ---- */

static void print_verdicts(void) {
    fprintf(stderr, "stat::accepted: %llu\nstat::refused: %llu\n", verdicts[true], verdicts[false]);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    for (size_t i = 0; *argc >= 3 && i < COUNT(targets); i++) {
        if (strcmp((*argv)[1], targets[i]->name) == 0) {
            target = targets[i];
        }
    }
    if (target == NULL) {
        for (size_t i = 0; i < COUNT(targets); i++) {
            puts(targets[i]->name);
        }
        exit(*argc == 1 ? 0 : 2);
    }
    (*argv)[1] = (*argv)[0];
    ++*argv;
    --*argc;

    while (tercel_backend_name(backend_count) != NULL) {
        backend_count++;
    }
    struct stat status;
    corpus = (*argv)[1];
    if (stat(corpus, &status) == 0 && S_ISDIR(status.st_mode)) {
        for (size_t i = 0; i < COUNT(schemes); i++) {
            seed_scheme(schemes[i]);
        }
    }
    return atexit(print_verdicts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
    fuzz_input input = {.rest = {data, len}};
    input.scheme = schemes[take_byte(&input) % COUNT(schemes)];
    const uint8_t backend = take_byte(&input);
    tercel_mask_cpu_features(backend & 0x80 ? ~(uint32_t)(CPU_AVX512_VBMI | CPU_ARM_SHA3)
                                            : UINT32_MAX);
    REQUIRE(tercel_backend_select(tercel_backend_name(backend % 0x80 % backend_count)) ==
            TERCEL_OK);
    input.form = 1 + take_byte(&input) % TERCEL_FORM_ANY;
    random_counter = 0;
    verdicts[target->run(&input)]++;
    free_exact_memory();
    return 0;
}
