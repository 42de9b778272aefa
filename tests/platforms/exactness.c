/* Checks that every back end computes the very floats that the software back end does, whatever
 * floating-point environment the caller has, and that the environment survives.
 *
 * A wrong last bit almost never changes a signature, so the comparison covers the prepared key
 * and, when the library is observed, every input of the sampler. Software floats have no FMA, so
 * fused rounding is compared with itself in the default environment, but for its prepared key.
 * Usage: exactness [BACKEND...] */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tercel/hazmat.h>

#include "api/dispatch.h"
#include "engine/engine.h"

/* ---- The caller's environments ---- */

/* The control and status register, and the bits in it that flush subnormals to zero. */
#if defined(__SSE2__)
#define FLUSH_BITS 0x8040
#define READ_CONTROL(word) __asm__ volatile("stmxcsr %0" : "=m"(word))
#define WRITE_CONTROL(word) __asm__ volatile("ldmxcsr %0" : : "m"(word))
#elif defined(__aarch64__)
#define FLUSH_BITS (1 << 24)
#define READ_CONTROL(word) __asm__ volatile("mrs %0, fpcr" : "=r"(word))
#define WRITE_CONTROL(word) __asm__ volatile("msr fpcr, %0" : : "r"(word))
#elif defined(__arm__)
#define FLUSH_BITS (1 << 24)
#define READ_CONTROL(word) __asm__ volatile("vmrs %0, fpscr" : "=r"(word))
#define WRITE_CONTROL(word) __asm__ volatile("vmsr fpscr, %0" : : "r"(word))
#else
#define FLUSH_BITS 0
#define READ_CONTROL(word) ((word) = 0)
#define WRITE_CONTROL(word) ((void)(word))
#endif

static const struct environment {
    const char *name;
    int rounding, raised;
    bool flush, trap;
} environments[] = {
    {"default", FE_TONEAREST, 0, false, false},
#ifdef FE_UPWARD
    {"rounding up, flags raised", FE_UPWARD, FE_INVALID | FE_DIVBYZERO, false, false},
    {"rounding down, traps on", FE_DOWNWARD, 0, false, true},
    {"rounding to zero, flushing", FE_TOWARDZERO, 0, true, false},
#endif
};

static void set_environment(const struct environment *environment) {
    unsigned long word = 0;
    fesetenv(FE_DFL_ENV);
    fesetround(environment->rounding);
    feraiseexcept(environment->raised);
    READ_CONTROL(word);
    word |= environment->flush ? FLUSH_BITS : 0;
    WRITE_CONTROL(word);
#ifdef __GLIBC__
    feenableexcept(environment->trap ? FE_ALL_EXCEPT : 0);
#endif
}

/* An inexact operation outside the library's guard would raise a flag here. */
static uint64_t environment_summary(void) {
    unsigned long word = 0;
    READ_CONTROL(word);
    uint64_t summary = (word & 0x0FFFFFFF) * 31 + (uint64_t)fegetround();
#ifdef __GLIBC__
    summary = summary * 31 + (uint64_t)fegetexcept();
#endif
    return summary * 31 + (uint64_t)fetestexcept(FE_ALL_EXCEPT);
}

/* ---- The calls ---- */

#define LARGEST TERCEL_FN_DSA_PRE1_512

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t prepared[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
static const struct environment *environment;
static uint32_t engine;
static uint64_t digest, key_digest, callers_summary;
static size_t samples_seen;

/* Whole words, with -0 as +0: the sign of a zero never reaches the output. */
static void absorb(const void *data, size_t len) {
    for (size_t i = 0; i + 8 <= len; i += 8) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)data + i, sizeof word);
        digest = (digest ^ digest >> 29 ^ (word << 1 == 0 ? 0 : word)) * 0x9E3779B97F4A7C15;
    }
}

#ifdef TERCEL_OBSERVED
void tercel_observe(tercel_event event, void *data, size_t len) {
    (void)len;
    if (event == TERCEL_EVENT_SAMPLE) {
        absorb(data, offsetof(tercel_sample_record, result));
        samples_seen++;
    }
}
#endif

static _Noreturn void fail(const char *what, const char *problem) {
    printf("FAIL %s, %s: %s %s\n", tercel_backend_current(), environment->name, what, problem);
    exit(1);
}

static void check(const char *call, tercel_result result) {
    if (environment_summary() != callers_summary) {
        fail(call, "changed the floating-point environment");
    }
    if (result != TERCEL_OK) {
        fail(call, tercel_result_text(result));
    }
}

static int fixed_random(void *state, uint8_t *out, size_t len) {
    (void)state;
    memset(out, 7, len);
    return 0;
}

static const tercel_random random_source = {fixed_random, NULL};

static void sign_every_way(const tercel_private_key *key, const tercel_private_key *ready) {
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)] = {0};
    const tercel_options options = {.form = TERCEL_FORM_PADDED, .flags = engine};
    size_t len;
    check("low-memory signing",
          tercel_sign(signature, sizeof signature, &len, key, NULL, 0, &options, &random_source,
                      work, TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(key->scheme)));
    absorb(signature, len);

    tercel_sign_stream stream;
    check("starting", tercel_sign_start(&stream, key, &options, &random_source));
    check("finishing",
          tercel_sign_finish(signature, sizeof signature, &len, &stream, work, sizeof work));
    absorb(signature, len);

    tercel_sign_item item = {signature, sizeof signature, ready, NULL, 0, &options, 0, 0};
    check("a batch", tercel_sign_batch(&item, 1, &random_source, work, sizeof work));
    absorb(signature, len);
}

static uint64_t run(const char *backend, tercel_scheme scheme, bool with_keygen) {
    tercel_private_key key = {scheme, private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false}, ready;
    set_environment(environment);
    callers_summary = environment_summary();
    check("selecting", tercel_backend_select(backend));
    if (with_keygen) {
        check("key generation",
              tercel_keygen(private_key, sizeof private_key, public_key, sizeof public_key, scheme,
                            &random_source, work, sizeof work));
    }
    check("key loading",
          tercel_derive_public_key(public_key, sizeof public_key, &key, work, sizeof work));
    memset(prepared, 0, sizeof prepared);
    check("preparing", tercel_prepare_private_key_for(&ready, prepared, sizeof prepared, &key,
                                                      engine, work, sizeof work));
    digest = 0;
    absorb(prepared, sizeof prepared);
    key_digest = digest;
    sign_every_way(&key, &ready);
    return digest;
}

static void check_backend(const char *backend, tercel_scheme scheme, uint64_t wanted,
                          uint64_t wanted_key) {
    if (tercel_backend_select(backend) != TERCEL_OK) {
        fail(backend, "is not usable");
    }
    environment = &environments[0];
    const char *arithmetic = tercel_engine_named(tercel_backend_in_use(), engine)->arithmetic;
    if (arithmetic != NULL && strcmp(arithmetic, FUSED_ROUNDING_ID) == 0) {
        wanted = run(backend, scheme, false);
    }
    /* The least usual environment is enough where no float instruction runs. */
    const size_t last = COUNT_OF(environments) - 1;
    const bool is_soft = strcmp(backend, "softfloat") == 0;
    for (size_t i = is_soft ? last : 0; i <= last; i++) {
        environment = &environments[i];
        if (run(backend, scheme, i == last && !is_soft) != wanted || key_digest != wanted_key) {
            fail(tercel_scheme_name(scheme), "differs from the software floats");
        }
    }
}

int main(int argc, char **argv) {
    static const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FN_DSA_PRE1_512,
                                            TERCEL_FALCON_512};
    size_t backends = 0;
    for (size_t s = 0; s < COUNT_OF(schemes); s++) {
        environment = &environments[0];
        engine = s < 2 ? TERCEL_FLAG_REFERENCE : TERCEL_FLAG_ROUNDING;
        if (tercel_engine_named(tercel_backend_in_use(), engine) == NULL) {
            continue;
        }
        const uint64_t wanted = run("softfloat", schemes[s], true), wanted_key = key_digest;
        for (backends = 0;; backends++) {
            const char *name = argc > 1 ? argv[1 + backends] : tercel_backend_name(backends);
            if (name == NULL) {
                break;
            }
            check_backend(name, schemes[s], wanted, wanted_key);
        }
    }
    printf("equal floats on %d back ends in %d environments, with %lu sampler inputs seen\n",
           (int)backends, (int)COUNT_OF(environments), (unsigned long)samples_seen);
    return 0;
}
