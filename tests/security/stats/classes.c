/* `classes SCHEME ENGINE_FLAG BATCH_SIZE BATCHES` signs, and sorts the real samples by what was
 * declassified around them. For each class it writes a `tally`, in the host's byte order.
 *
 * A *stretch* is all that is declassified between two runs of samples. Each stretch has many
 * *features*: each value, each value with its place from either end, its length, and the whole of
 * it. A class is the k-th samples of the runs that follow, or that precede, stretches with one
 * feature. If timing shows nothing of the samples, every class has a mean squared distance of 1. */
#include "base/secret.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tercel/tercel.h>

enum {
    LARGEST = TERCEL_FN_DSA_PRE1_1024,
    MOST_BATCH = 8,
    MOST_VALUES = 64,
    MOST_RUN = 16,
    SLOTS = 1 << 22
};

typedef struct {
    uint64_t name;
    double samples, squares;
} tally;

typedef struct {
    size_t len;
    uint64_t values[MOST_VALUES];
} stretch;

static tally tallies[SLOTS];
static size_t classes;
static stretch since_the_run;
static double run[MOST_RUN]; /* the squared distances of the latest run's first samples */
static size_t run_len;
static uint64_t before_the_run[3 * MOST_VALUES + 2];
static size_t feature_count;

static void require(bool ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "classes: %s\n", what);
        exit(1);
    }
}

static uint64_t mix(uint64_t a, uint64_t b) {
    a = (a * 0xBF58476D1CE4E5B9U + b) * 0x9E3779B97F4A7C15U;
    return a ^ a >> 32;
}

static void count(uint64_t name, double square) {
    size_t slot = name % SLOTS;
    while (tallies[slot].samples != 0 && tallies[slot].name != name) {
        slot = (slot + 1) % SLOTS;
    }
    if (tallies[slot].samples != 0 || classes < SLOTS / 2) { /* one that comes so late is rare */
        classes += tallies[slot].samples == 0;
        tallies[slot] = (tally){name, tallies[slot].samples + 1, tallies[slot].squares + square};
    }
}

static size_t features_of(uint64_t *out, const stretch *s) {
    size_t len = 0;
    uint64_t whole = 0;
    for (size_t i = 0; i < s->len; i++) {
        bool repeated = false;
        for (size_t k = 0; k < i; k++) {
            repeated |= s->values[k] == s->values[i];
        }
        if (!repeated) {
            out[len++] = mix(1, s->values[i]);
        }
        out[len++] = mix(mix(2, i), s->values[i]);
        out[len++] = mix(mix(3, s->len - i), s->values[i]);
        whole = mix(whole, s->values[i]);
    }
    out[len++] = mix(4, s->len);
    out[len++] = mix(5, whole);
    return len;
}

static void add_sample(double distance) {
    if (since_the_run.len > 0) {
        feature_count = features_of(before_the_run, &since_the_run);
        for (size_t i = 0; i < feature_count * run_len; i++) {
            count(mix(before_the_run[i / run_len], MOST_RUN + i % run_len), run[i % run_len]);
        }
        since_the_run.len = run_len = 0;
    }
    const size_t place = min_size(run_len, MOST_RUN - 1);
    for (size_t i = 0; i < feature_count; i++) {
        count(mix(before_the_run[i], place), distance * distance);
    }
    run[place] = distance * distance;
    run_len = place + 1;
}

static double double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void tercel_observe(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_DECLASSIFY && len <= sizeof(uint64_t) &&
        since_the_run.len < MOST_VALUES) {
        since_the_run.values[since_the_run.len] = 0;
        memcpy(&since_the_run.values[since_the_run.len++], data, len);
    } else if (event == TERCEL_EVENT_SAMPLE) {
        const tercel_sample_record *sample = data;
        add_sample((sample->result - double_of(sample->centre)) * double_of(sample->inverse_sigma));
    } else if (event == TERCEL_EVENT_FIXED_SAMPLE) {
        const tercel_fixed_sample_record *sample = data;
        add_sample(((double)sample->offset - ldexp((double)sample->fraction, -64)) *
                   ldexp((double)sample->inverse_sigma, -64));
    }
}

static int fill_by_counting(void *state, uint8_t *out, size_t len) {
    uint64_t *counter = state;
    memset(out, 0, len);
    memcpy(out, counter, min_size(len, sizeof *counter));
    ++*counter;
    return 0;
}

int main(int argc, char **argv) {
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)];
    static uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(LARGEST)],
        public_key[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
    static uint8_t signatures[MOST_BATCH][TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
    require(argc == 5, "usage: classes SCHEME ENGINE_FLAG BATCH_SIZE BATCHES");
    require(tercel_backend_select(getenv("TERCEL_BACKEND")) == TERCEL_OK, "no such back end");
    tercel_scheme scheme = LARGEST;
    while (scheme > 0 && (tercel_scheme_name(scheme) == NULL ||
                          strcmp(tercel_scheme_name(scheme), argv[1]) != 0)) {
        scheme--;
    }
    const tercel_private_key key = {scheme, private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    const tercel_options options = {.form = TERCEL_FORM_PADDED,
                                    .flags = (uint32_t)strtoul(argv[2], NULL, 0)};
    const size_t size = min_size(strtoul(argv[3], NULL, 10), MOST_BATCH);
    uint64_t counter = 0;
    const tercel_random random = {fill_by_counting, &counter};
    require(tercel_keygen(private_key, sizeof private_key, public_key, sizeof public_key, scheme,
                          &random, work, sizeof work) == TERCEL_OK,
            "no key");
    tercel_sign_item items[MOST_BATCH];
    for (size_t i = 0; i < size; i++) {
        items[i] = (tercel_sign_item){signatures[i], sizeof *signatures, &key, NULL, 0, &options, 0,
                                      TERCEL_OK};
    }
    for (long left = strtol(argv[4], NULL, 10); left > 0; left--) {
        require(tercel_sign_batch(items, size, &random, work, sizeof work) == TERCEL_OK,
                "signing failed");
    }
    for (size_t i = 0; i < SLOTS; i++) {
        fwrite(&tallies[i], sizeof *tallies, tallies[i].samples != 0, stdout);
    }
    return fclose(stdout) == 0 ? 0 : 1;
}
