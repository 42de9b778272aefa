/* Writes the raw data that test_statistics.py judges, in the host's byte order.
 *
 *   draw sampler SCHEME COUNT [CENTRE SIGMA]...   for each pair, a `histograms` of COUNT samples
 *   draw signatures SCHEME COUNT                  f, g and F, then each signature's c and s2, as
 *                                                 n int16_t each
 *   draw centres SCHEME COUNT                     for each of COUNT keys: f, g, F, G and a
 * signature's c, as n int16_t each, and its 2n `leaf_record`s
 *
 * TERCEL_DRAW_ENGINE is the engine's flag. */
#include "api/dispatch.h"
#include "arch/f64.h"
#include "base/secret.h"
#include "scheme/sign.h"
#include "scheme/private_key.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = TERCEL_FN_DSA_PRE1_1024, BINS = 64, PAIRS = 500 };

typedef struct {
    uint64_t values[BINS]; /* by sample - floor(centre) + 32 */
    uint64_t trials[BINS]; /* by the trials that a sample took */
} histograms;

/* Centre less sample is whole + fraction / 2^64, and 1 / sigma is over 2^64. */
typedef struct {
    int64_t whole;
    uint64_t fraction, inverse_sigma;
} leaf_record;

static uint32_t engine;
static leaf_record leaves[2048];
static size_t leaf_count;
static unsigned trials;
static histograms *counting; /* while the plain sampler runs */
static int16_t point[1024];
static int16_t short_vector[1024];
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(LARGEST)];

static void require(bool ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "draw: %s\n", what);
        exit(1);
    }
}

static void count(uint64_t bins[BINS], int64_t bin) { bins[bin >= 0 && bin < BINS ? bin : 0]++; }

/* Of what a plain trial declassifies, only an acceptance is 1. */
static void follow_trial(uint32_t declassified) {
    if (declassified == 1 && trials > 0) {
        count(counting->trials, trials);
        trials = 0;
    }
}

static double double_of(f64 bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static leaf_record record_of(const tercel_sample_record *sample) {
    const double centre = double_of(sample->centre), size = fabs(centre);
    const uint64_t fraction = (uint64_t)ldexp(size - floor(size), 64);
    return (leaf_record){(int64_t)floor(centre) - sample->result,
                         centre < 0 ? 0 - fraction : fraction,
                         (uint64_t)ldexp(double_of(sample->inverse_sigma), 64)};
}

void tercel_observe(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_EXACT_TRIAL && counting != NULL) {
        trials++;
    } else if (event == TERCEL_EVENT_DECLASSIFY && counting != NULL) {
        follow_trial(*(const uint32_t *)data);
    } else if (event == TERCEL_EVENT_HASHED_POINT) {
        memcpy(point, data, len);
        leaf_count = 0;
    } else if (event == TERCEL_EVENT_SAMPLE) {
        leaves[leaf_count++ % COUNT_OF(leaves)] = record_of(data);
    } else if (event == TERCEL_EVENT_FIXED_SAMPLE) {
        const tercel_fixed_sample_record *sample = data;
        leaves[leaf_count++ % COUNT_OF(leaves)] =
            (leaf_record){-sample->offset, sample->fraction, sample->inverse_sigma};
    } else if (event == TERCEL_EVENT_SHORT_VECTOR) {
        memcpy(short_vector, data, len);
    }
}

static int fill_by_counting(void *state, uint8_t *out, size_t len) {
    uint64_t *counter = state;
    memset(out, 0, len);
    memcpy(out, counter, min_size(len, sizeof *counter));
    ++*counter;
    return 0;
}

static f64 bits_of(double value) {
    f64 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* 2 PAIRS samples from the scheme's own generator, on a seed. */
static void sample(int32_t *out, const tercel_params *params, double centre, double sigma,
                   uint64_t seed, bool plain) {
    const tercel_backend *backend = tercel_backend_in_use();
    f64 centres[2 * PAIRS];
    f64 lambdas[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        centres[2 * i] = centres[2 * i + 1] = bits_of(centre);
        lambdas[i] = bits_of(1 / sigma);
    }
    tercel_shake stream;
    tercel_generator generator = {0};
    tercel_shake_init(&stream);
    tercel_shake_absorb(backend, &stream, (const uint8_t *)&seed, sizeof seed);
    tercel_shake_pad(backend, &stream);
    if (rules_of(params)->wide_draw) {
        tercel_generator_start_shake(&generator, backend, &stream, 1);
    } else {
        tercel_shake_squeeze(backend, &stream, generator.chacha_key, CHACHA_KEY_BYTES);
        tercel_generator_start_chacha(&generator, backend);
    }
    generator.plain = plain;
    tercel_engine_named(backend, engine)
        ->probe_sampler(out, centres, lambdas, PAIRS, rules_of(params), &generator);
}

/* The plain sampler's trials are counted, and the usual one must return the same samples. */
static void draw_samples(const tercel_params *params, long samples, double centre, double sigma) {
    static uint64_t serial;
    histograms result = {0};
    for (long done = 0; done < samples; done += 2L * PAIRS) {
        const uint64_t seed = serial++ << 8 | (uint64_t)params->scheme;
        int32_t usual[2 * PAIRS];
        int32_t plain[2 * PAIRS];
        sample(usual, params, centre, sigma, seed, false);
        counting = &result;
        sample(plain, params, centre, sigma, seed, true);
        counting = NULL;
        require(memcmp(usual, plain, sizeof usual) == 0, "the two samplers differ");
        for (size_t i = 0; i < COUNT_OF(usual); i++) {
            count(result.values, usual[i] - (int64_t)floor(centre) + BINS / 2);
        }
    }
    fwrite(&result, sizeof result, 1, stdout);
}

static void draw_signatures(const tercel_params *params, long signatures, bool with_leaves) {
    static _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
    const tercel_scheme scheme = params->scheme;
    const size_t n = degree_of(params);
    static uint64_t counter;
    const tercel_random random = {fill_by_counting, &counter};
    uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
    uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
    const tercel_private_key key = {scheme, private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    tercel_private_key prepared;
    int8_t basis[SMALL_BYTES(1024)];
    int16_t ring[3 * 1024];
    require(tercel_keygen(private_key, sizeof private_key, public_key, sizeof public_key, scheme,
                          &random, work, sizeof work) == TERCEL_OK &&
                tercel_prepare_private_key_for(&prepared, memory, sizeof memory, &key, engine, work,
                                               sizeof work) == TERCEL_OK &&
                tercel_load_private_key(tercel_backend_in_use(), params, basis, ring, &key, work) ==
                    TERCEL_OK,
            "no key");
    for (size_t i = 0; i < (with_leaves ? 4 : 3) * n; i++) {
        fwrite(&(int16_t){basis[i]}, sizeof(int16_t), 1, stdout);
    }

    const tercel_options options = {.form = params->ct_len ? TERCEL_FORM_CT : TERCEL_FORM_PADDED};
    for (long i = 0; i < signatures; i++) {
        uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
        size_t len = 0;
        require(tercel_sign(signature, sizeof signature, &len, &prepared, NULL, 0, &options,
                            &random, work, sizeof work) == TERCEL_OK,
                "signing failed");
        fwrite(point, sizeof *point, n, stdout);
        if (with_leaves) {
            fwrite(leaves, sizeof *leaves, 2 * n, stdout);
        } else {
            fwrite(short_vector, sizeof *short_vector, n, stdout);
        }
    }
}

int main(int argc, char **argv) {
    require(argc >= 4, "usage: draw sampler|signatures|centres SCHEME COUNT [CENTRE SIGMA]...");
    const tercel_params *params = NULL;
    for (tercel_scheme scheme = 0; scheme <= LARGEST; scheme++) {
        if (tercel_scheme_name(scheme) != NULL &&
            strcmp(tercel_scheme_name(scheme), argv[2]) == 0) {
            params = tercel_params_of(scheme);
        }
    }
    require(params != NULL, "unknown scheme");
    require(tercel_backend_select(getenv("TERCEL_BACKEND")) == TERCEL_OK, "no such back end");
    const long total = strtol(argv[3], NULL, 10);
    const char *flag = getenv("TERCEL_DRAW_ENGINE");
    require(flag != NULL, "no engine");
    engine = (uint32_t)strtoul(flag, NULL, 0);
    if (strcmp(argv[1], "signatures") == 0) {
        draw_signatures(params, total, false);
    }
    for (long i = 0; strcmp(argv[1], "centres") == 0 && i < total; i++) {
        draw_signatures(params, 1, true);
    }
    for (int i = 4; i + 1 < argc; i += 2) {
        draw_samples(params, total, strtod(argv[i], NULL), strtod(argv[i + 1], NULL));
    }
    return fclose(stdout) == 0 ? 0 : 1;
}
