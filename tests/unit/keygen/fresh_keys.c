/* fresh_keys COUNT: keys from fresh randomness are valid and have their scheme's distribution.
 * The checks share no code with the library. */
#include <math.h>

#include "ntru/fresh_solver.h"
#include "specification.h"
#include "unfiltered.h"

#define BINS 128 /* by coefficient, from -64 */
#define TABLE_DRAWS 1000000

typedef struct {
    double count[BINS], total;
} histogram;

static _Alignas(TERCEL_ALIGNMENT) int8_t work[MAX_WORK_BYTES], other_work[MAX_WORK_BYTES];

static void tally(histogram *into, const int8_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        into->count[values[i] < -64 ? 0 : values[i] > 63 ? BINS - 1 : values[i] + 64]++;
    }
    into->total += (double)count;
}

/* Pearson's statistic, in standard deviations above its mean (after Wilson and Hilferty). Bins that
 * expect under 20 are pooled. An exact `other` holds probabilities; otherwise it is a sample. */
static double chi_square_score(const histogram *sample, const histogram *other, bool exact) {
    double statistic = 0, freedom = -1, rare[2] = {0, 0};
    for (size_t bin = 0; bin <= BINS; bin++) {
        const double a = bin < BINS ? sample->count[bin] : rare[0];
        const double b = bin < BINS ? other->count[bin] * sample->total / other->total : rare[1];
        if (bin < BINS && (exact ? b : (a + b) / 2) < 20) {
            rare[0] += a;
            rare[1] += b;
        } else if (a + b > 0) {
            statistic += (a - b) * (a - b) / (exact ? b : a + b);
            freedom++;
        }
    }
    return (cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom));
}

static histogram gaussian(size_t n, double stretch) {
    const double sigma = stretch * 1.17 * sqrt(Q / (2.0 * (double)n));
    histogram result = {{0}, 0};
    for (int x = -64; x < 64; x++) {
        result.count[x + 64] = exp(-x * x / (2 * sigma * sigma));
        result.total += result.count[x + 64];
    }
    return result;
}

static histogram fn_dsa_distribution(size_t n) {
    histogram result = {{0}, 0};
    for (uint32_t word = 0; word < 65536; word++) {
        const int8_t x = fn_dsa_coefficient(n, (uint16_t)word);
        tally(&result, &x, 1);
    }
    return result;
}

static tercel_shake random_stream(const tercel_backend *backend) {
    uint8_t seed[8];
    tercel_shake stream;
    store_le64(seed, next_random());
    tercel_shake_init(&stream);
    tercel_shake_absorb(backend, &stream, seed, sizeof seed);
    tercel_shake_pad(backend, &stream);
    return stream;
}

/* Before any test, coefficients follow the table. A width that is off by 1% is noticed. */
static void test_candidates(const tercel_backend *backend, size_t n, bool fn_dsa, size_t count) {
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(
        tercel_params_of(fn_dsa ? TERCEL_FN_DSA_PRE1_512 : TERCEL_FALCON_512));
    tercel_shake stream = random_stream(backend);
    fresh_source source;
    tercel_start_fresh_source(&source, backend, &stream, n == 512 ? 9 : 10, rules->fresh[n / 1024]);
    histogram drawn = {{0}, 0};
    while (drawn.total < TABLE_DRAWS + 2.0 * (double)(n * count)) {
        CHECK(draw_unfiltered(&source, rules->orthogonal_limit, work));
        CHECK(has_odd_sum(work, n) && has_odd_sum(work + n, n));
        tally(&drawn, work, 2 * n);
    }
    const histogram specified = fn_dsa ? fn_dsa_distribution(n) : gaussian(n, 1);
    const histogram wider = gaussian(n, 1.01);
    CHECK(fabs(chi_square_score(&drawn, &specified, true)) < 4);
    CHECK(chi_square_score(&drawn, &wider, true) > 4);
}

/* Only the last 48 bits decide a size of 4 here, which has probability 2^-15 (1/4). */
static void test_ties(const tercel_backend *backend) {
    const uint64_t quarter = (uint64_t)1 << 46;
    const uint64_t table[] = {(uint64_t)1 << 62 | quarter, quarter, quarter, quarter};
    tercel_shake stream = random_stream(backend);
    fresh_source source;
    tercel_start_fresh_source(&source, backend, &stream, 10, (tercel_distribution){table, 4});
    histogram drawn = {{0}, 0};
    while (drawn.total < 100 * 4 * 32768.0) {
        CHECK(draw_unfiltered(&source, 0, work));
        tally(&drawn, work, 2048);
    }
    CHECK(fabs(drawn.count[64 - 4] + drawn.count[64 + 4] - 100) < 40);
}

/* An early drop loses no candidate that passes the tests. Of those that pass, the fresh solver
 * solves nearly all that the other does, and it refuses what it has got wrong. */
static void test_drops_and_solvers(const tercel_backend *backend, tercel_scheme scheme,
                                   size_t count) {
    const tercel_params *params = tercel_params_of(scheme);
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(params);
    const unsigned logn = params->logn;
    const uint64_t limit = rules->orthogonal_limit;
    const size_t n = degree_of_scheme(scheme);
    size_t dropped = 0, solved[2][2] = {{0}}, same = 0;
    for (size_t pairs = 0; pairs < count;) {
        tercel_shake streams[2] = {random_stream(backend)};
        fresh_source sources[2];
        streams[1] = streams[0];
        for (size_t i = 0; i < 2; i++) {
            tercel_start_fresh_source(&sources[i], backend, &streams[i], logn,
                                      rules->fresh[logn - 9]);
        }
        const bool kept = tercel_draw_fresh(&sources[0], limit, other_work);
        CHECK(draw_unfiltered(&sources[1], limit, work));
        CHECK(!kept || memcmp(work, other_work, 2 * n) == 0);
        dropped += !kept;
        if (!tercel_passes_tests(backend, logn, limit, work)) {
            continue;
        }
        CHECK(kept);
        pairs++;

        memcpy(other_work, work, sizeof work);
        other_work[pairs % (2 * n)] ^= 2; /* which no longer matches the transforms after it */
        CHECK(!tercel_solve_fresh(backend, logn, other_work));

        memcpy(other_work, work, sizeof work);
        const bool fresh = tercel_solve_fresh(backend, logn, work);
        const bool seeded = tercel_ntru_solve(backend, logn, other_work);
        solved[fresh][seeded]++;
        same += fresh && seeded && memcmp(work, other_work, 3 * n) == 0;
    }
    printf("keygen: %s: of %zu pairs both solvers solve %zu (%zu with one F), only the fresh one "
           "%zu, only the other %zu\n",
           params->name, count, solved[1][1], same, solved[1][0], solved[0][1]);
    CHECK(dropped > count && solved[0][1] <= 1 + count / 200 && same > count * 3 / 4);
}

static void test_keys(const tercel_backend *backend, tercel_scheme scheme, bool fn_dsa,
                      size_t count) {
    const size_t n = degree_of_scheme(scheme);
    histogram fresh = {{0}, 0}, specified = {{0}, 0};
    for (size_t key = 0; key < count; key++) {
        uint8_t seed[48];
        for (size_t i = 0; i < sizeof seed; i += 8) {
            store_le64(seed + i, next_random());
        }
        CHECK(tercel_find_fresh_basis(backend, tercel_params_of(scheme), seed, sizeof seed, work));
        int8_t G[MAX_DEGREE];
        check_basis(work, G, n, fn_dsa);
        tally(&fresh, work, 2 * n);

        /* The tests favour short pairs, so kept keys are compared with the specification's. */
        if (fn_dsa) {
            tercel_shake stream = random_stream(backend);
            next_fn_dsa_key(backend, scheme, &stream, work);
        } else {
            CHECK(tercel_find_seeded_basis(backend, tercel_params_of(scheme), seed, 32, work));
        }
        tally(&specified, work, 2 * n);
    }
    const double score = chi_square_score(&fresh, &specified, false);
    printf("keygen: %s n = %zu: %zu fresh keys valid, chi-square score %.2f\n",
           fn_dsa ? "FN-DSA" : "Falcon", n, count, score);
    CHECK(fabs(score) < 4);
}

int main(int argc, char **argv) {
    const size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (count == 0) {
        (void)fputs("usage: fresh_keys COUNT\n", stderr);
        return 2;
    }
    const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FALCON_1024, TERCEL_FN_DSA_PRE1_512,
                                     TERCEL_FN_DSA_PRE1_1024};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        test_candidates(usable_backend(0), degree_of_scheme(schemes[i]), i >= 2, count);
        test_drops_and_solvers(usable_backend(0), schemes[i], count);
        test_keys(usable_backend(0), schemes[i], i >= 2, count);
    }
    test_ties(usable_backend(0));
    return 0;
}
