/* A timing test after dudect (Reparaz, Balasch and Verbauwhede, ePrint 2016/1123): times each
 * operation on a fixed secret and on varying ones, in random order, and applies Welch's t-test to
 * the samples below several percentiles. Usage: timing SAMPLES */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <tercel/tercel.h>

#include "arch/softfloat/binary64.h"

#define SCHEME TERCEL_FALCON_512
#define THRESHOLD 4.5
enum { KEYS = 64, KEY_BYTES = TERCEL_PRIVATE_KEY_BYTES(SCHEME), OPERANDS = 64 };

static uint8_t keys[KEYS][KEY_BYTES], key_bytes[KEY_BYTES], message[64];
static uint64_t operands[OPERANDS];
static const tercel_private_key key = {SCHEME, key_bytes, KEY_BYTES, false};
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(SCHEME)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t prepared[TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME)];

static uint64_t random_word(void) {
    static uint64_t state;
    uint64_t x = state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

static int fill_random(void *state, uint8_t *out, size_t len) {
    (void)state;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)random_word();
    }
    return 0;
}

static const tercel_random random_source = {fill_random, NULL};

static void require(tercel_result result) {
    if (result != TERCEL_OK) {
        printf("FAIL: %s\n", tercel_result_text(result));
        exit(1);
    }
}

/* Both classes read the same memory, so that they leave the caches alike. */
static void choose_secrets(bool varying) {
    uint64_t mask = 0 - (uint64_t)varying;
    const uint8_t *other = keys[1 + random_word() % (KEYS - 1)];
    for (size_t i = 0; i < KEY_BYTES; i++) {
        key_bytes[i] = (uint8_t)(keys[0][i] ^ ((keys[0][i] ^ other[i]) & mask));
    }
    for (size_t i = 0; i < OPERANDS; i++) {
        message[i] = (uint8_t)(random_word() & mask);
        operands[i] = ((random_word() >> 7) + ((uint64_t)1007 << 52)) & mask;
    }
}

static void prepare(void) {
    tercel_private_key ready;
    require(tercel_prepare_private_key(&ready, prepared, sizeof prepared, &key, work, sizeof work));
}

/* The randomness is fresh in both classes: the number of trials is public, and varies with it. */
static void sign(void) {
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    size_t len;
    require(tercel_sign(signature, sizeof signature, &len, &key, message, sizeof message,
                        &(tercel_options){.form = TERCEL_FORM_CT}, &random_source, work,
                        sizeof work));
}

static void float_arithmetic(void) {
    static volatile uint64_t sink;
    for (size_t i = 0; i < OPERANDS; i += 2) {
        uint64_t a = operands[i], b = operands[i + 1];
        sink = sink ^ tercel_soft_add(a, b ^ SOFT_SIGN_BIT) ^ tercel_soft_mul(a, b) ^
               tercel_soft_div(a, b | (uint64_t)1 << 61) ^ tercel_soft_sqrt(a) ^
               tercel_soft_from_int(tercel_soft_floor(b));
    }
}

static void sign_with_planted_leak(void) {
    static volatile unsigned sink;
    for (size_t i = 0; i < KEY_BYTES; i++) {
        if (key_bytes[i] & message[i % sizeof message] & 1) {
            sink = sink + 1;
        }
    }
    sign();
}

typedef struct {
    double nanoseconds;
    bool varying;
} sample;

static int by_time(const void *a, const void *b) {
    double x = ((const sample *)a)->nanoseconds, y = ((const sample *)b)->nanoseconds;
    return (x > y) - (x < y);
}

static double welch_t(const sample *samples, size_t count) {
    double n[2] = {0}, mean[2] = {0}, squares[2] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t k = samples[i].varying;
        double deviation = samples[i].nanoseconds - mean[k];
        mean[k] += deviation / ++n[k];
        squares[k] += deviation * (samples[i].nanoseconds - mean[k]);
    }
    return (mean[0] - mean[1]) /
           sqrt(squares[0] / (n[0] - 1) / n[0] + squares[1] / (n[1] - 1) / n[1]);
}

static bool leaks(const char *name, void (*operation)(void), size_t count) {
    sample *samples = calloc(count, sizeof *samples);
    if (samples == NULL) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        struct timespec start, end;
        samples[i].varying = random_word() & 1;
        choose_secrets(samples[i].varying);
        clock_gettime(CLOCK_MONOTONIC, &start);
        operation();
        clock_gettime(CLOCK_MONOTONIC, &end);
        samples[i].nanoseconds =
            (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    }
    qsort(samples, count, sizeof *samples, by_time);
    static const size_t percentiles[] = {25, 50, 75, 90, 99};
    double worst = 0;
    for (size_t i = 0; i < sizeof percentiles / sizeof *percentiles; i++) {
        worst = fmax(worst, fabs(welch_t(samples, count / 100 * percentiles[i])));
    }
    printf("%-10s %-18s %8zu samples, median %8.0f ns, |t| = %.1f\n", tercel_backend_current(),
           name, count, samples[count / 2].nanoseconds, worst);
    fflush(stdout);
    free(samples);
    return worst > THRESHOLD;
}

int main(int argc, char **argv) {
    size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (count < 10000) {
        puts("usage: timing SAMPLES (at least 10000)");
        return 2;
    }
    for (size_t i = 0; i < KEYS; i++) {
        uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
        require(tercel_keygen(keys[i], KEY_BYTES, public_key, sizeof public_key, SCHEME,
                              &random_source, work, sizeof work));
    }
    if (!leaks("planted leak", sign_with_planted_leak, count)) {
        puts("FAIL: the planted leak went unnoticed; take more samples");
        return 1;
    }
    bool found = false;
    const char *backend;
    for (size_t i = 0; (backend = tercel_backend_name(i)) != NULL; i++) {
        require(tercel_backend_select(backend));
        bool is_soft = strcmp(backend, "softfloat") == 0;
        found |= leaks("prepare", prepare, is_soft ? count / 10 : count);
        found |= leaks("sign", sign, is_soft ? count / 10 : count);
        found |= is_soft && leaks("float arithmetic", float_arithmetic, 10 * count);
    }
    puts(found ? "FAIL: time depends on the secrets" : "no dependence on the secrets was found");
    return found;
}
