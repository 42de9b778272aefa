/* The unit tests' harness and helpers. They need only stdio, stdlib and string, so that they run
 * under emulators. Each test runs once on each back end. */
#ifndef TESTS_UNIT_HARNESS_H
#define TESTS_UNIT_HARNESS_H

#include <stdio.h>
#include <stdlib.h>

#include "api/dispatch.h"
#include "base/secret.h"
#include "arch/f64.h"
#include "scheme/sign.h"

typedef struct {
    const char *name;
    void (*run)(void);
} test_case;

#define TEST(name) {#name, name}
#define END_OF_TESTS {NULL, NULL}

/* clang-format off */
#define SUITES(X) \
    X(kat) X(vectors) X(reference) X(kernels) X(sampler) X(sampler_vectors) \
    X(encodings) X(keys) X(arguments) X(signing) X(batches) X(numbers) X(number_lanes) \
    X(engines) X(faults) X(verdicts)
/* clang-format on */

/* Code outside the library includes this file to run its own suites instead. */
#ifdef OTHER_SUITES
#undef SUITES
#define SUITES OTHER_SUITES
#endif

#define DECLARE_SUITE(suite) extern const test_case suite##_tests[];
SUITES(DECLARE_SUITE)

void check_failed(const char *file, int line, const char *text);
void check_equal(const char *file, int line, const char *text, long long got, long long wanted);

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_EQUAL(got, wanted) \
    check_equal(__FILE__, __LINE__, #got, (long long)(got), (long long)(wanted))
#define CHECK_OK(call) CHECK_EQUAL(call, TERCEL_OK)

FORCE_INLINE const tercel_engine *reference_on(const tercel_backend *backend) {
    return tercel_engines_list[backend->index]->reference;
}

FORCE_INLINE const tercel_engine *engine_for(uint32_t flags) {
    return tercel_engine_named(tercel_backend_in_use(), flags);
}

void skip(const char *reason);

/* One of three amounts, for --quick, the default, and --long. */
size_t effort(size_t quick, size_t usual, size_t long_run);

/* A seeded generator that restarts with each test. */
uint64_t random_word(void);
size_t random_below(size_t limit);
void random_bytes(uint8_t *out, size_t len);

#ifdef TERCEL_OBSERVED
/* Receives the library's events until the test ends. */
extern void (*observer)(tercel_event event, void *data, size_t len);

#endif

/* Until the test ends, a failed assertion in a checked build is no failure. */
extern bool bounds_may_break;

#endif
