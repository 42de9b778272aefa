/* Usage: kernels OUTPUT.tsv [BACKEND]
 * Times each kernel and the whole Falcon-512 calls that they make up, interleaved, and writes the
 * base sampler's speed-ups. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ntru/kernels.h"
#include "api/dispatch.h"
#include "scheme/sign.h"
#include "scalar_sampler.h"
#include "scheme/private_key.h"

#define SCHEME TERCEL_FALCON_512
#define LOGN 9
#define N ((size_t)1 << LOGN)
#define TRIALS ((size_t)1024)
#define ROUNDS 301
#define CALLS 8

static const tercel_backend *backend;
static _Alignas(64) uint8_t work[TERCEL_SIGN_WORK_BYTES(SCHEME)],
    prepared_memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME)];
static _Alignas(64) f64 floats[N], expanded[EXPANDED_KEY_BYTES(LOGN) / 8];
static _Alignas(64) int16_t values[3 * N], point[N], s2[N], vector[2 * N];
static _Alignas(64) int8_t small[4 * N];
static uint8_t samples[TRIALS];
static uint8_t sk[1281], pk[897], signature[1024], other[1024], trials[4 * N];
static size_t signature_len;
static uint64_t states[MAX_WAYS][25];
static tercel_generator generator;
static tercel_private_key prepared;
static const tercel_private_key private_key = {SCHEME, sk, sizeof sk, false};
static const tercel_public_key public_key = {SCHEME, pk, sizeof pk, false};
static const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
static const uint8_t message[59];

static void require(bool condition) {
    if (!condition) {
        (void)fputs("kernels: a call failed\n", stderr);
        exit(1);
    }
}

static const tercel_params *params(void) { return tercel_params_of(SCHEME); }

static void keccak(void) { backend->keccak(states[0]); }

static void keccak_many(void) {
    uint64_t *all[MAX_WAYS];
    for (size_t i = 0; i < MAX_WAYS; i++) {
        all[i] = states[i];
    }
    backend->keccak_many(all, backend->keccak_ways);
}

static void chacha_38_buffers(void) {
    for (size_t i = 0; i < 38; i += key_kernels_of(backend)->chacha_buffers) {
        key_kernels_of(backend)->chacha(generator.buffer, generator.chacha_key);
    }
}

static void base_sampler_1024(void) {
    tercel_engines_list[backend->index]->reference->probe_base_sampler(samples, trials, TRIALS,
                                                                       false);
}
static void scalar_sampler_1024(void) { scalar_sampler(samples, trials, TRIALS); }
static void fft(void) { ntru_kernels_of(backend)->fft(floats, LOGN); }
static void ntt(void) { backend->ntt(values, LOGN); }
static void inverse_ntt(void) { backend->inverse_ntt(values + N, LOGN); }
static void unpack_key(void) { require(backend->unpack_residues(values, pk + 1, N, MSB_FIRST)); }
static void compress(void) { key_kernels_of(backend)->compress_vartime(other, s2, N, MSB_FIRST); }

static void decompress(void) {
    require(
        backend->decompress_vartime(s2, N, signature + 41, signature_len - 41, 2047, MSB_FIRST));
}

static void load_private_key(void) {
    require(tercel_load_private_key(backend, params(), small, values, &private_key, work) == 0);
}

static void expand_key(uint32_t engine) {
    const tercel_basis basis = basis_in(small, N);
    require(tercel_engine_named(backend, engine)
                ->expand_key(expanded, &basis, rules_of(params()), (f64 *)work));
}

static void sample_lattice(uint32_t engine) {
    tercel_generator_start_chacha(&generator, backend);
    tercel_engine_named(backend, engine)
        ->sample((tercel_sampling *[]){&(tercel_sampling){.point = point,
                                                          .ring = values,
                                                          .expanded = expanded,
                                                          .generator = &generator,
                                                          .vector = vector}},
                 1, rules_of(params()), (f64 *)work);
}

static void rounding_expand(void) { expand_key(TERCEL_FLAG_ROUNDING); }
static void rounding_sample(void) { sample_lattice(TERCEL_FLAG_ROUNDING); }
static void reference_expand(void) { expand_key(TERCEL_FLAG_REFERENCE); }
static void reference_sample(void) { sample_lattice(TERCEL_FLAG_REFERENCE); }

static void sign_with(const tercel_private_key *key, size_t work_len) {
    require(tercel_sign(signature, sizeof signature, &signature_len, key, message, sizeof message,
                        &options, NULL, work, work_len) == TERCEL_OK);
}

static void sign(void) { sign_with(&private_key, sizeof work); }
static void sign_prepared(void) { sign_with(&prepared, sizeof work); }
static void sign_low_memory(void) {
    sign_with(&private_key, TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(SCHEME));
}

static void verify(void) {
    require(tercel_verify(signature, signature_len, &public_key, message, sizeof message, &options,
                          work, sizeof work) == TERCEL_OK);
}

#define ROW(name) {#name, name}
static const struct {
    const char *name;
    void (*run)(void);
} rows[] = {
    /* The first two make the ratio. Each later row may use what an earlier one wrote. */
    ROW(scalar_sampler_1024),
    ROW(base_sampler_1024),
    ROW(sign),
    ROW(sign_prepared),
    ROW(sign_low_memory),
    ROW(verify),
    ROW(keccak),
    ROW(keccak_many),
    ROW(chacha_38_buffers),
    ROW(fft),
    ROW(ntt),
    ROW(inverse_ntt),
    ROW(unpack_key),
    ROW(decompress),
    ROW(compress),
    ROW(load_private_key),
    ROW(rounding_expand),
    ROW(rounding_sample),
    ROW(reference_expand),
    ROW(reference_sample),
};

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(FILE *output) {
    static double times[COUNT_OF(rows)][ROUNDS];
    static uint8_t wanted[TRIALS];
    scalar_sampler(wanted, trials, TRIALS);
    base_sampler_1024();
    require(memcmp(wanted, samples, sizeof samples) == 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t r = 0; r < COUNT_OF(rows); r++) {
            rows[r].run();
            const double start = microseconds();
            for (size_t i = 0; i < CALLS; i++) {
                rows[r].run();
            }
            times[r][round] = (microseconds() - start) / CALLS;
        }
    }
    printf("\n%-26s %9s %9s\n", backend->name, "median us", "best us");
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        qsort(times[r], ROUNDS, sizeof(double), ascending);
        printf("%-26s %9.2f %9.2f\n", rows[r].name, times[r][ROUNDS / 2], times[r][0]);
    }
    const double ratio = times[0][ROUNDS / 2] / times[1][ROUNDS / 2];
    printf("%-26s %9.2f\n", "base sampler's speed-up", ratio);
    require(fprintf(output, "%s.base-sampler\t%.3f\n", backend->name, ratio) > 0);
}

int main(int argc, char **argv) {
    FILE *output = argc > 1 ? fopen(argv[1], "w") : NULL;
    require(output != NULL);
    require(tercel_keygen(sk, sizeof sk, pk, sizeof pk, SCHEME, NULL, work, sizeof work) == 0);
    require(tercel_prepare_private_key(&prepared, prepared_memory, sizeof prepared_memory,
                                       &private_key, work, sizeof work) == TERCEL_OK);
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    tercel_shake_pad(tercel_backend_in_use(), &sponge);
    tercel_shake_squeeze(tercel_backend_in_use(), &sponge, trials, sizeof trials);
    for (size_t i = 0; i < N; i++) {
        point[i] = (int16_t)(load_le32(trials + 4 * i) % Q);
    }
    prepare_scalar_sampler();
    for (size_t i = 0; tercel_backend_name(i) != NULL; i++) {
        require(tercel_backend_select(tercel_backend_name(i)) == TERCEL_OK);
        backend = tercel_backend_in_use();
        if (argc > 2 ? strcmp(argv[2], backend->name) == 0 : backend->needs != 0 || i == 0) {
            measure(output);
        }
    }
    return fclose(output) != 0;
}
