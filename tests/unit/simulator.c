/* Whatever the fast sampler declassifies must follow from what the plain sampler shows.
 *
 * The simulator is given each trial's verdict, ties and band hit, and nothing else. It makes up a
 * key, a point and random bytes that have those outcomes, and runs the fast sampler on them. Every
 * value that this declassifies must equal the real run's, in order. */
#include "../reference/reference.h"
#include "arch/backend.h"
#include "arch/softfloat/binary64.h"
#include "fixtures.h"
#include "scheme/sign.h"
#include "scheme/private_key.h"

#if defined(TERCEL_OBSERVED) && defined(TERCEL_PROBES)

enum { MAX_TRIALS = 4096, MAX_N = 1024 };

typedef struct {
    uint8_t ties; /* bytes of the Bernoulli test that were equal */
    bool accepted, in_band;
} outcome;

typedef struct {
    outcome trials[MAX_TRIALS];
    size_t count;
} transcript;

typedef struct {
    uint32_t values[1 << 16];
    size_t count;
} value_list;

typedef struct {
    uint8_t bytes[MAX_TRIALS * (TRIAL_BYTES + 1)];
    size_t used;
} script;

static transcript shown[MAX_WAYS];
static value_list real, simulated, *recording;
static tercel_generator generators[MAX_WAYS];
static tercel_shake streams[MAX_WAYS];
static script scripts[MAX_WAYS];
static bool scripted, fixed_point;

static const tercel_engine *engine_on(const tercel_backend *backend) {
    return tercel_engine_named(backend, fixed_point ? TERCEL_FLAG_FIXED_POINT : 0);
}

static void watch(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_DECLASSIFY && recording != NULL) {
        CHECK(len == sizeof(uint32_t) && recording->count < COUNT_OF(recording->values));
        memcpy(&recording->values[recording->count++ % COUNT_OF(recording->values)], data, 4);
    } else if (event == TERCEL_EVENT_GENERATED && scripted) {
        script *s = &scripts[((uintptr_t)data - (uintptr_t)generators) / sizeof *generators];
        memcpy(data, s->bytes + s->used, len);
        s->used += len;
    }
}

static void record_in(value_list *list) {
    observer = watch;
    recording = list;
    list->count = 0;
}

static void expect_same_values(void) {
    CHECK(real.count > 0 && real.count == simulated.count);
    CHECK(memcmp(real.values, simulated.values, real.count * sizeof *real.values) == 0);
    recording = NULL;
    scripted = false;
}

/* It has neither a window nor a batch of trials. */
static const tercel_backend *plain_backend(void) {
#ifdef TERCEL_HAVE_PORTABLE
    return &tercel_backend_portable;
#else
    return &tercel_backend_softfloat;
#endif
}

/* For each trial the plain sampler declassifies a 0 for each tie, and then a 1 and the verdict. */
static void read_transcript(transcript *out, const value_list *plain) {
    out->count = 0;
    for (size_t at = 0; at < plain->count && out->count < MAX_TRIALS;) {
        outcome trial = {0};
        for (; trial.ties < 8 && plain->values[at++] == 0; trial.ties++) {
        }
        trial.accepted = trial.ties < 8 && plain->values[at++] != 0;
        out->trials[out->count++] = trial;
    }
}

static void start_generator(size_t k, const tercel_backend *backend, uint64_t seed, bool wide) {
    memset(generators[k].chacha_key, 0, CHACHA_KEY_BYTES);
    memcpy(generators[k].chacha_key, &seed, sizeof seed);
    tercel_shake_init(&streams[k]);
    streams[k].state[0] = seed;
    tercel_shake_pad(backend, &streams[k]);
    if (wide) {
        tercel_generator_start_shake(&generators[k], backend, &streams[k], 1);
    } else {
        tercel_generator_start_chacha(&generators[k], backend);
    }
    scripts[k].used = 0;
}

/* ---- The simulator ---- */

/* z0 = 0 and a sign of 0, so z = 0. At an integer centre its probability is kappa. */
static const uint8_t zero_draw[DRAW_BYTES] = {254, 255, 255, 255, 255, 255, 255, 255, 255, 254};

/* 2^64 times that, for a lambda as the engine keeps it. */
static uint64_t chance_of_zero(uint64_t lambda, const tercel_sampling_rules *rules) {
    if (fixed_point) {
        const ref_wide excess =
            ref_wide_mul(ref_wide_unsigned(lambda), ref_wide_unsigned(rules->sigma_min << 12));
        return (lambda + ref_wide_low(ref_wide_scale(excess, -64))) / 2 * 2 - 1;
    }
    const f64 kappa = tercel_soft_mul(lambda, rules->sigma_min);
    return 2 * (uint64_t)tercel_soft_trunc(kappa + ((f64)63 << 52)) - 1;
}

/* The first `samples` accepted trials are for the leaf lambdas[0], and the rest for lambdas[1]. */
static void write_script(script *out, const transcript *given, const tercel_sampling_rules *rules,
                         const uint64_t lambdas[2], size_t samples) {
    memset(out->bytes, 0x55, sizeof out->bytes);
    size_t at = 0, accepted = 0;
    for (const outcome *trial = given->trials; trial != given->trials + given->count; trial++) {
        uint64_t p = chance_of_zero(lambdas[accepted >= samples], rules);
        if (!rules->wide_draw && at % CHACHA_BUFFER_BYTES + DRAW_BYTES > CHACHA_BUFFER_BYTES) {
            at = ROUND_UP(at, CHACHA_BUFFER_BYTES);
        }
        memcpy(out->bytes + at, zero_draw, DRAW_BYTES);
        at += DRAW_BYTES;
        for (size_t i = 0; i < trial->ties; i++, p <<= 8) {
            out->bytes[at++] = (uint8_t)(p >> 56);
        }
        if (trial->ties < 8) {
            const uint8_t nearest = (uint8_t)((p >> 56) + (trial->accepted ? 255 : 1));
            out->bytes[at++] = trial->in_band ? nearest : trial->accepted ? 0 : 255;
        }
        accepted += trial->accepted;
    }
}

/* ---- Whole walks ---- */

typedef enum { STORED, REBUILT, IN_LANES } path;

typedef struct {
    const int8_t *small;
    const void *expanded[MAX_WAYS];
    const int16_t *points[MAX_WAYS];
    uint64_t seed;
} walk_inputs;

static void run_walk(const tercel_backend *backend, path how, const walk_inputs *in, size_t first,
                     size_t ways, const tercel_sampling_rules *rules, value_list *out) {
    static int16_t z[MAX_WAYS * 2 * MAX_N];
    tercel_sampling items[MAX_WAYS], *each[MAX_WAYS];
    for (size_t k = 0; k < ways; k++) {
        start_generator(k, backend, in->seed + first + k, rules->wide_draw);
        items[k] = (tercel_sampling){in->points[first + k], in->expanded[first + k], &generators[k],
                                     z + k * 2 * MAX_N};
        each[k] = &items[k];
    }
    const tercel_basis basis = basis_in(in->small, (size_t)1 << rules->logn);
    record_in(out);
    if (how == REBUILT) {
        CHECK(engine_on(backend)->sample_rebuilding(items, &basis, rules, work));
    } else {
        engine_on(backend)->sample(each, ways, rules, work);
    }
    recording = NULL;
}

/* Constant polynomials with f G - g F = q and the point 0: every centre is 0, and each half of the
 * tree has one lambda. */
static void simulate_walk(path how, size_t ways, const tercel_sampling_rules *rules) {
    static const int8_t constants[4] = {79, 78, -35, 121};
    static const int16_t origin[MAX_N];
    static int8_t small[4 * MAX_N];
    static f64 expanded[EXPANDED_KEY_BYTES(10) / 8];
    const size_t n = (size_t)1 << rules->logn;
    memset(small, 0, sizeof small);
    for (size_t i = 0; i < 4; i++) {
        small[i * n] = constants[i];
    }
    const tercel_basis basis = basis_in(small, n);
    CHECK(engine_on(plain_backend())->expand_key(expanded, &basis, rules, (f64 *)work));
    const uint64_t *leaves = expanded + (fixed_point ? n : EXPANDED_KEY_BYTES(rules->logn) / 8 - n);
    const uint64_t lambdas[2] = {leaves[fixed_point ? 0 : n - 1], leaves[fixed_point ? n - 1 : 0]};
    walk_inputs made_up = {.small = small};
    for (size_t k = 0; k < ways; k++) {
        write_script(&scripts[k], &shown[k], rules, lambdas, n);
        made_up.expanded[k] = expanded;
        made_up.points[k] = origin;
    }
    scripted = true;
    run_walk(tercel_backend_in_use(), how, &made_up, 0, ways, rules, &simulated);
}

static void check_walk(tercel_scheme scheme, path how, size_t ways) {
    static int8_t small[4 * MAX_N];
    static int16_t points[MAX_WAYS][MAX_N];
    static _Alignas(64) f64 expanded[EXPANDED_KEY_BYTES(10) / 8];
    const tercel_params *params = tercel_params_of(scheme);
    const tercel_sampling_rules *rules = rules_of(params);
    const size_t n = degree_of(params);
    walk_inputs secrets = {.small = small, .seed = random_word()};
    CHECK_OK(tercel_load_private_key(tercel_backend_in_use(), params, small, (int16_t *)work,
                                     &fixed_keys(scheme, 0)->private_key, work + RING_BYTES(n)));
    const tercel_basis basis = basis_in(small, n);
    CHECK(engine_on(plain_backend())->expand_key(expanded, &basis, rules, work));
    for (size_t k = 0; k < ways; k++) {
        for (size_t i = 0; i < n; i++) {
            points[k][i] = (int16_t)random_below(Q);
        }
        secrets.points[k] = points[k];
        secrets.expanded[k] =
            k % 2 == 0 ? (const void *)expanded
                       : prepared_expansion(fixed_keys(scheme, 1)->prepared_private_key.data, n);
        run_walk(plain_backend(), STORED, &secrets, k, 1, rules, &real);
        read_transcript(&shown[k], &real);
    }
    run_walk(tercel_backend_in_use(), how, &secrets, 0, ways, rules, &real);
    simulate_walk(how, ways, rules);
    expect_same_values();
}

static tercel_scheme scheme_of_round(size_t round) {
    return all_schemes[round % 2 * 2 + round / 2 % 2];
}

static void single_walks(void) {
    for (size_t round = 0; round < effort(2, 24, 2000); round++) {
        check_walk(scheme_of_round(round), round % 3 == 1 ? REBUILT : STORED, 1);
    }
}

static void lane_walks(void) {
    const size_t most =
        tercel_backend_in_use()->keccak_ways > 1 ? tercel_backend_in_use()->keccak_ways : 0;
    if (most == 0) {
        skip("this back end has no lane walk");
    }
    for (size_t round = 0; most > 0 && round < effort(2, 12, 1000); round++) {
        check_walk(scheme_of_round(round), IN_LANES, round < 4 ? most : 2 + random_below(most - 1));
    }
}

/* ---- Hits in the guard band, which chance would not give ---- */

/* A leaf whose kappa is 2^-47 above or below step / 256. */
static f64 lambda_at_step(int step, bool above, const tercel_sampling_rules *rules) {
    const int64_t kappa = ((int64_t)step << 39) + (above ? 1 : -1);
    return tercel_soft_div(tercel_soft_from_int(kappa) - ((f64)47 << 52), rules->sigma_min);
}

static void run_pairs(const tercel_backend *backend, f64 centre, f64 lambda,
                      const tercel_sampling_rules *rules, value_list *out) {
    int32_t samples[4];
    start_generator(0, backend, 0, rules->wide_draw);
    record_in(out);
    scripted = true;
    engine_on(backend)->probe_sampler(samples, (const f64[]){centre, centre, centre, centre},
                                      (const f64[]){lambda, lambda}, 2, rules, generators);
}

static void band_hits(void) {
    for (size_t hits = 0; hits < effort(8, 200, 20000);) {
        const tercel_sampling_rules *rules = rules_of(tercel_params_of(scheme_of_round(hits)));
        const int step = 185 + (int)random_below(65);
        const bool above = random_below(2);
        const size_t hit = random_below(6);
        const f64 centre = tercel_soft_from_int((int64_t)random_below(2000) - 1000);
        uint8_t *bytes = scripts[0].bytes;
        for (size_t i = 0; i < (size_t)2 * CHACHA_BUFFER_BYTES; i++) {
            do {
                bytes[i] = (uint8_t)random_word();
            } while (bytes[i] == step || bytes[i] == step - 1);
        }
        memcpy(bytes + hit * TRIAL_BYTES, zero_draw, DRAW_BYTES);
        bytes[hit * TRIAL_BYTES + DRAW_BYTES] = (uint8_t)(step - above);

        const f64 lambda = lambda_at_step(step, above, rules);
        run_pairs(plain_backend(), centre, lambda, rules, &real);
        read_transcript(shown, &real);
        if (hit >= shown->count || real.count != 2 * shown->count) {
            continue; /* not reached, or moved by a tie */
        }
        hits++;
        shown->trials[hit].in_band = true;
        run_pairs(tercel_backend_in_use(), centre, lambda, rules, &real);

        const f64 made_up = lambda_at_step(192, above, rules);
        const uint64_t kept = fixed_point ? made_up << 11 | 1ULL << 63 : made_up;
        write_script(scripts, shown, rules, (const uint64_t[]){kept, kept}, 0);
        run_pairs(tercel_backend_in_use(), 0, made_up, rules, &simulated);
        expect_same_values();
    }
}

static void the_same_in_fixed_point(void) {
    fixed_point = true;
    single_walks();
    band_hits();
    fixed_point = false;
}

#endif

const test_case simulator_tests[] = {
#if defined(TERCEL_OBSERVED) && defined(TERCEL_PROBES)
    TEST(single_walks), TEST(lane_walks), TEST(band_hits), TEST(the_same_in_fixed_point),
#endif
    END_OF_TESTS,
};
