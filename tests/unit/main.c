/* Usage: unit [--quick | --long] [PREFIX...]
 * Runs the tests whose "suite/name" starts with a prefix, on TERCEL_BACKEND or else on all. */
#include "harness.h"

#define ENTRY(suite) {#suite, suite##_tests},
static const struct {
    const char *name;
    const test_case *tests;
} suites[] = {SUITES(ENTRY)};

static size_t level = 1, failures;
static const char *skip_reason;
static uint64_t random_state;
bool bounds_may_break;

#ifdef TERCEL_OBSERVED
void (*observer)(tercel_event event, void *data, size_t len);

void tercel_observe(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_BROKEN_BOUND && !bounds_may_break) {
        check_failed("the library", 0, data);
    }
    if (observer != NULL) {
        observer(event, data, len);
    }
}
#endif

void check_failed(const char *file, int line, const char *text) {
    if (failures++ < 5) {
        printf("    %s:%d: failed: %s\n", file, line, text);
    }
}

void check_equal(const char *file, int line, const char *text, long long got, long long wanted) {
    if (got != wanted && failures++ < 5) {
        printf("    %s:%d: %s is %ld, not %ld\n", file, line, text, (long)got, (long)wanted);
    }
}

void skip(const char *reason) { skip_reason = reason; }

size_t effort(size_t quick, size_t usual, size_t long_run) {
    return level == 0 ? quick : level == 1 ? usual : long_run;
}

/* SplitMix64 */
uint64_t random_word(void) {
    uint64_t x = random_state += 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

size_t random_below(size_t limit) { return (size_t)(random_word() % limit); }

void random_bytes(uint8_t *out, size_t len) {
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)random_word();
    }
}

static bool is_chosen(const char *name, char **prefixes) {
    bool chosen = *prefixes == NULL;
    for (; *prefixes != NULL; prefixes++) {
        chosen |= strncmp(name, *prefixes, strlen(*prefixes)) == 0;
    }
    return chosen;
}

enum { PASSED, FAILED, SKIPPED };

static int run_test(const char *backend, const char *name, void (*run)(void)) {
    failures = 0;
    skip_reason = NULL;
    random_state = 0;
    bounds_may_break = false;
    CHECK_OK(tercel_backend_select(backend));
    run();
#ifdef TERCEL_OBSERVED
    observer = NULL;
#endif
    if (failures > 0) {
        printf("FAILED  %s on %s\n", name, backend);
        return FAILED;
    }
    if (skip_reason != NULL) {
        printf("skipped %s on %s: %s\n", name, backend, skip_reason);
        return SKIPPED;
    }
    return PASSED;
}

int main(int argc, char **argv) {
    char **prefixes = argv + (argc > 0);
    if (argc > 1 && (strcmp(argv[1], "--quick") == 0 || strcmp(argv[1], "--long") == 0)) {
        level = argv[1][2] == 'q' ? 0 : 2;
        prefixes++;
    }
    const char *only = getenv("TERCEL_BACKEND");
    unsigned tally[3] = {0};
    for (size_t b = 0; only != NULL ? b == 0 : tercel_backend_name(b) != NULL; b++) {
        const char *backend = only != NULL ? only : tercel_backend_name(b);
        printf("back end %s\n", backend);
        for (size_t s = 0; s < COUNT_OF(suites); s++) {
            for (const test_case *test = suites[s].tests; test->name != NULL; test++) {
                char name[128];
                (void)snprintf(name, sizeof name, "%s/%s", suites[s].name, test->name);
                if (is_chosen(name, prefixes)) {
                    tally[run_test(backend, name, test->run)]++;
                    (void)fflush(stdout);
                }
            }
        }
    }
    printf("%u passed, %u failed, %u skipped\n", tally[PASSED], tally[FAILED], tally[SKIPPED]);
    return tally[FAILED] > 0 || tally[PASSED] + tally[SKIPPED] == 0;
}
