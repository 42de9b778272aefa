/* Shared by the key-generation tests. */
#ifndef TESTS_KEYGEN_HARNESS_H
#define TESTS_KEYGEN_HARNESS_H

#include <stdio.h>
#include <stdlib.h>

#include "arch/backend.h"
#include "ntru/candidate.h"
#include "ntru/solve.h"
#include "scheme/ntru_gen.h"

#define MAX_DEGREE 1024
#define MAX_WORK_BYTES TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_1024)

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(1);
    }
}

/* The back ends that this CPU can run, best first, and then NULL. */
static inline const tercel_backend *usable_backend(size_t index) {
    const uint32_t features = tercel_cpu_detect();
    for (const tercel_backend *const *backend = tercel_backends; *backend != NULL; backend++) {
        if (((*backend)->needs & ~features) == 0 && index-- == 0) {
            return *backend;
        }
    }
    return NULL;
}

/* SplitMix64, from a fixed seed. */
static inline uint64_t next_random(void) {
    static uint64_t state;
    uint64_t x = state += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

static inline size_t degree_of_scheme(tercel_scheme scheme) {
    return TERCEL_BY_DEGREE(scheme, 512, 1024);
}

#endif
