/* SamplerZ alone: outside vectors, and both samplers against the one in tests/reference. */
#include "scheme/sign.h"
#include "arch/softfloat/binary64.h"
#include "arch/tables.h"
#include "plain_signer.h"
#include "vector_file.h"

#ifdef TERCEL_PROBES

#define PAIRS 512

static f64 bits_of(double x) {
    f64 bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double random_fraction(void) { return (double)(random_word() >> 11) * 0x1p-53; }

/* Between 1 / sigma_max and 1 / sigma_min of both degrees, and often at an end. */
static f64 random_lambda(void) {
    const size_t kind = random_below(16);
    return bits_of(kind == 0 ? 0.54930 : kind == 1 ? 0.77024 : 0.5493 + 0.2209 * random_fraction());
}

static f64 random_centre(void) {
    static const double special[] = {0.0, -0.0, 0.5, -1e-30, 1e-30, -7, 1 - 0x1p-53, 130000.25};
    const size_t kind = random_below(256);
    return bits_of(kind < COUNT_OF(special) ? special[kind] : 2000 * random_fraction() - 1000);
}

static const tercel_sampling_rules *rules_for(tercel_scheme scheme) {
    return rules_of(tercel_params_of(scheme));
}

typedef struct {
    tercel_generator generator;
    tercel_shake stream;
    int32_t samples[2 * PAIRS];
} run;

/* The reference in these tests is binary64, so the other engine's two samplers meet each other. */
static bool fixed_point;

static const tercel_engine *engine_in_test(void) {
    return engine_for(fixed_point ? TERCEL_FLAG_FIXED_POINT : TERCEL_FLAG_REFERENCE);
}

/* Reads the given bytes in order, with none dropped. */
static void start_on_bytes(run *r, const uint8_t *bytes, size_t len) {
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_shake_init(&r->stream);
    tercel_shake_pad(backend, &r->stream);
    tercel_generator_start_shake(&r->generator, backend, &r->stream, 1);
    r->generator.ahead = (uint8_t *)bytes; /* SHAKE256 only reads it */
    r->generator.ahead_len = len;
}

/* Samples one pair from `bytes`, which must be ample, and returns how many it used. */
static size_t sample_from_bytes(run *r, const blob *bytes, const f64 centres[2], f64 lambda,
                                const tercel_sampling_rules *rules, bool plain) {
    start_on_bytes(r, bytes->bytes, sizeof bytes->bytes);
    r->generator.plain = plain;
    engine_in_test()->probe_sampler(r->samples, centres, &lambda, 1, rules, &r->generator);
    return sizeof bytes->bytes - r->generator.ahead_len -
           (r->generator.end - r->generator.position);
}

/* z0 = 0, a sign of 0 and a Bernoulli byte of 0: accepted for any centre. */
static const uint8_t sure_trial[TRIAL_BYTES] = {254, 255, 255, 255, 255, 255,
                                                255, 255, 255, 254, 0};

/* The file's 72-bit draws are big-endian, and it does not say where a tie lengthens a trial. So try
 * each place for the extra bytes: one must give the result and use the bytes up exactly. */
static bool some_layout_matches(const blob *given, f64 centre, f64 lambda,
                                const tercel_sampling_rules *rules, long result, bool plain) {
    static run r;
    static blob bytes;
    const size_t trials = given->len / TRIAL_BYTES, extra = given->len % TRIAL_BYTES;
    for (size_t ties = 0; ties < trials * trials; ties++) {
        memcpy(bytes.bytes, given->bytes, given->len);
        for (size_t t = 0, at = 0; t < trials; t++) {
            for (size_t i = 0; i < 9; i++) {
                bytes.bytes[at + i] = given->bytes[at + 8 - i];
            }
            at +=
                TRIAL_BYTES + (extra > 0 && t == ties % trials) + (extra > 1 && t == ties / trials);
        }
        memcpy(bytes.bytes + given->len, sure_trial, TRIAL_BYTES);
        size_t used = sample_from_bytes(&r, &bytes, (f64[]){centre, 0}, lambda, rules, plain);
        if (used == given->len + TRIAL_BYTES && r.samples[0] == result) {
            return true;
        }
    }
    return false;
}

static void falcon_vectors(void) {
    static blob given;
    for (tercel_scheme scheme = TERCEL_FALCON_512; scheme <= TERCEL_FALCON_1024; scheme++) {
        if (!open_vectors("falcon/samplerz-%d.txt", scheme)) {
            return;
        }
        const size_t lines = effort(64, 2U << (scheme & 15), 2U << (scheme & 15));
        size_t count = 0;
        for (char *line; count < lines && (line = next_line()) != NULL; count++) {
            tercel_sampling_rules rules = *rules_for(scheme);
            const f64 centre = bits_of(strtod(line, &line));
            const f64 lambda = bits_of(1 / strtod(line, &line));
            rules.sigma_min = bits_of(strtod(line, &line));
            const long result = strtol(from_hex(&given, line + 1), NULL, 10);
            CHECK(some_layout_matches(&given, centre, lambda, &rules, result, false));
            CHECK(some_layout_matches(&given, centre, lambda, &rules, result, true));
        }
        CHECK_EQUAL(count, lines);
    }
}

static void fn_dsa_vectors(void) {
    static run r;
    static blob seed;
    static f64 centres[2 * PAIRS], lambdas[PAIRS];
    static int32_t wanted[2 * PAIRS];
    const tercel_backend *backend = tercel_backend_in_use();
    if (!open_vectors("fn-dsa/samplerz.txt", TERCEL_FN_DSA_PRE1_512)) {
        return;
    }
    CHECK(next_record() && field(&seed, "stream"));
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        char *line = next_line();
        centres[i] = strtoull(line, &line, 16);
        lambdas[i / 2] = strtoull(line, &line, 16);
        wanted[i] = (int32_t)strtol(line, NULL, 10);
    }
    for (int plain = 0; plain < 2; plain++) {
        tercel_shake_init(&r.stream);
        tercel_shake_absorb(backend, &r.stream, seed.bytes, seed.len);
        tercel_shake_pad(backend, &r.stream);
        tercel_shake_squeeze(backend, &r.stream, work, TERCEL_NONCE_BYTES);
        tercel_generator_start_shake(&r.generator, backend, &r.stream, 1);
        r.generator.plain = plain;
        reference_on(backend)->probe_sampler(r.samples, centres, lambdas, PAIRS,
                                             rules_for(TERCEL_FN_DSA_PRE1_512), &r.generator);
        CHECK(memcmp(r.samples, wanted, sizeof wanted) == 0);
    }
}

static void read_generator(void *generator, uint8_t *out, size_t len) {
    memcpy(out, generator_read(generator, len), len);
}

static void sample_as_reference(run *r, const f64 *centres, const f64 *lambdas, size_t pairs,
                                const tercel_sampling_rules *rules) {
    const ref_sampler sampler = {read_generator, &r->generator, rules->wide_draw,
                                 ref_from_bits(rules->sigma_min), NULL};
    for (size_t i = 0; i < 2 * pairs; i++) {
        r->samples[i] =
            ref_sampler_z(&sampler, ref_from_bits(centres[i]), ref_from_bits(lambdas[i / 2]));
    }
}

/* Runs the fast sampler, the plain one and the reference from the state in runs[0]. They must
 * agree, down to the next unread bytes. */
static void expect_agreement(run runs[3], size_t pairs, const tercel_sampling_rules *rules) {
    static f64 centres[2 * PAIRS], lambdas[PAIRS];
    for (size_t i = 0; i < pairs; i++) {
        centres[2 * i] = random_centre();
        centres[2 * i + 1] = random_centre();
        lambdas[i] = random_lambda();
    }
    for (size_t i = 1; i < 3; i++) {
        runs[i] = runs[0];
        runs[i].generator.streams = runs[0].generator.streams != NULL ? &runs[i].stream : NULL;
    }
    if (!fixed_point) {
        sample_as_reference(&runs[2], centres, lambdas, pairs, rules);
    }
    for (size_t plain = 0; plain < 2; plain++) {
        runs[plain].generator.plain = plain;
        engine_in_test()->probe_sampler(runs[plain].samples, centres, lambdas, pairs, rules,
                                        &runs[plain].generator);
    }
    uint8_t next[3][DRAW_BYTES];
    for (size_t i = 0; i < (fixed_point ? 2U : 3U); i++) {
        read_generator(&runs[i].generator, next[i], DRAW_BYTES);
        CHECK(memcmp(runs[i].samples, runs[0].samples, 2 * pairs * sizeof(int32_t)) == 0);
        CHECK(memcmp(next[i], next[0], DRAW_BYTES) == 0);
    }
}

static void expect_agreement_on_a_seed(const tercel_sampling_rules *rules) {
    static run runs[3];
    const tercel_backend *backend = tercel_backend_in_use();
    random_bytes(runs[0].generator.chacha_key, CHACHA_KEY_BYTES);
    if (rules->wide_draw) {
        tercel_shake_init(&runs[0].stream);
        tercel_shake_absorb(backend, &runs[0].stream, runs[0].generator.chacha_key, 32);
        tercel_shake_pad(backend, &runs[0].stream);
        tercel_generator_start_shake(&runs[0].generator, backend, &runs[0].stream, 1);
    } else {
        tercel_generator_start_chacha(&runs[0].generator, backend);
    }
    expect_agreement(runs, PAIRS, rules);
}

/* The long run is 10^9 samples and a little. */
static void bounded_trials_equal_exact_ones(void) {
    for (size_t i = 0; reference_is_exact() && i < effort(4, 200, 976563); i++) {
        expect_agreement_on_a_seed(rules_for(all_schemes[i % 4]));
    }
}

#ifdef TERCEL_OBSERVED
static unsigned tie_level;

static void add_ties(tercel_event event, void *data, size_t len) {
    make_ties_common(data, event == TERCEL_EVENT_GENERATED ? len : 0, tie_level);
}
#endif

/* From a few ties in a window to so many that the drift and the lag overflow, in both generators.
 */
static void common_ties(void) {
#ifdef TERCEL_OBSERVED
    observer = add_ties;
    for (size_t i = 0; reference_is_exact() && i < effort(8, 200, 100000); i++) {
        tie_level = 16 + 32 * (i / 2 % 4) + (unsigned)random_below(32);
        expect_agreement_on_a_seed(rules_for(all_schemes[i % 2 * 2]));
    }
#else
    skip("it needs TERCEL_OBSERVED");
#endif
}

/* For a random trial, finds by bisection the two centres at which the plain sampler passes from
 * accepting to a tie and from a tie to rejecting, and compares the samplers at every scale there.
 * The first 256 trials take each Bernoulli byte in turn. */
static void edges_of_the_bounds(void) {
    static run plain, fast;
    static blob bytes;
    const size_t wanted = effort(2, 300, 100000);
    for (size_t found = 0, misses = 0; reference_is_exact() && found < wanted; misses++) {
        if (misses == 100000) {
            check_failed(__FILE__, __LINE__, "the sampler has an edge for every byte");
            return;
        }
        const tercel_sampling_rules *rules = rules_for(all_schemes[found / 2 % 4]);
        const f64 narrow = tercel_soft_div(bits_of(0.9999), rules->sigma_min);
        const f64 lambda = found < 256 && found >= 128 ? narrow : random_lambda();
        /* Small draws give large z0, where the rounding errors are largest. */
        random_bytes(bytes.bytes, 256);
        const size_t top = rules->wide_draw ? DRAW_BYTES : DRAW_BYTES - 1, zeros = random_below(9);
        memset(bytes.bytes + top - zeros, 0, zeros);
        bytes.bytes[DRAW_BYTES] = (uint8_t)(found < 256 ? found : bytes.bytes[DRAW_BYTES]);
        for (size_t at = 256; at < 256 + 2 * TRIAL_BYTES; at += TRIAL_BYTES) {
            memcpy(bytes.bytes + at, sure_trial, TRIAL_BYTES);
        }
#define USED(run, centre, plain) \
    sample_from_bytes(run, &bytes, (f64[]){bits_of(centre), 0}, lambda, rules, plain)
        double near = found % 2 == 0 ? 0 : 1 - 0x1p-53, far = 1 - 0x1p-53 - near;
        const size_t used_near = USED(&plain, near, true);
        if (used_near == USED(&plain, far, true)) {
            continue;
        }
        found++;
        misses = 0;
        for (int step = 0; step < 53; step++) {
            const double middle = (near + far) / 2;
            *(USED(&plain, middle, true) == used_near ? &near : &far) = middle;
        }
        for (int scale = 0; scale < 40; scale++) {
            const double centre = near + (scale % 2 ? 0x1p-54 : -0x1p-54) * (1 << scale / 2);
            CHECK_EQUAL(USED(&fast, centre, false), USED(&plain, centre, true));
            CHECK(fast.samples[0] == plain.samples[0] && fast.samples[1] == plain.samples[1]);
            if (!fixed_point) {
                start_on_bytes(&plain, bytes.bytes, sizeof bytes.bytes);
                sample_as_reference(&plain, (f64[]){bits_of(centre), 0}, &lambda, 1, rules);
                CHECK(fast.samples[0] == plain.samples[0] && fast.samples[1] == plain.samples[1]);
            }
        }
    }
}

static void the_same_in_fixed_point(void) {
    fixed_point = true;
    edges_of_the_bounds();
    common_ties();
    bounded_trials_equal_exact_ones();
    fixed_point = false;
}

static unsigned entry_bit(const uint32_t entry[3], unsigned bit) {
    return entry[bit / 31] >> bit % 31 & 1;
}

/* Writes a draw that equals the entry above bit `differs` and differs from it there, or equals it
 * throughout if that is -1. Lower bits are 0, 1 or random, by `fill`. Returns its z. */
static int32_t write_draw_near(uint8_t *trial, bool wide, size_t entry, int differs, size_t fill) {
    const uint32_t (*table)[3] = wide ? tercel_rcdt_79 : tercel_rcdt_72;
    const unsigned sign = (unsigned)random_below(2);
    bool below[18] = {false};
    memset(trial, 0, TRIAL_BYTES);
    for (int bit = 0; bit < (wide ? 79 : 72); bit++) {
        const unsigned digit = bit >= differs
                                   ? entry_bit(table[entry], (unsigned)bit) ^ (bit == differs)
                                   : (unsigned)(fill < 2 ? fill : random_below(2));
        trial[(bit + wide) / 8] |= (uint8_t)(digit << (bit + wide) % 8);
        for (size_t i = 0; i < 18; i++) {
            below[i] = digit == entry_bit(table[i], (unsigned)bit) ? below[i] : digit == 0;
        }
    }
    trial[wide ? 0 : 9] |= (uint8_t)(sign | (wide ? 0 : random_word() << 1));
    int32_t z0 = 0;
    for (size_t i = 0; i < 18; i++) {
        z0 += below[i];
    }
    return sign ? z0 + 1 : -z0;
}

static bool shares_top_bits(const uint8_t *trial, bool wide) {
    bool any = false;
    for (size_t entry = 0; entry < 18; entry++) {
        bool same = true;
        for (unsigned bit = 32; bit < 72; bit++) {
            same &=
                (trial[wide + bit / 8] >> bit % 8 & 1U) == entry_bit(tercel_rcdt_72[entry], bit);
        }
        any |= same;
    }
    return any;
}

/* Draws that leave each table entry at each bit: so every borrow, and every count of leading zeros.
 */
static void base_sampler_steps(void) {
    enum { DRAWS = 80, POSITIONS = ROUND_UP(DRAWS * TRIAL_BYTES, 64) };
    static uint8_t trials[POSITIONS + 16], found[POSITIONS];
    int32_t wanted[DRAWS];
    for (size_t round = 0; round < (size_t)2 * 18 * 3; round++) {
        const bool wide = round % 2;
        for (int i = 0; i < DRAWS; i++) {
            wanted[i] = write_draw_near(trials + (size_t)i * TRIAL_BYTES, wide, round / 6, i - 1,
                                        round % 3);
        }
        reference_on(tercel_backend_in_use())->probe_base_sampler(found, trials, POSITIONS, wide);
        for (size_t i = 0; i < DRAWS; i++) {
            /* A vector reads the top 40 bits, and may be in doubt only where they are an entry's.
             */
            const int8_t candidate = (int8_t)found[i * TRIAL_BYTES];
            const bool in_doubt = (candidate < 0 ? ~candidate : candidate) >= 64;
            CHECK(in_doubt ? shares_top_bits(trials + i * TRIAL_BYTES, wide)
                           : candidate + 1 == wanted[i]);
        }
    }
}

#endif

const test_case sampler_vectors_tests[] = {
#ifdef TERCEL_PROBES
    TEST(falcon_vectors),
    TEST(fn_dsa_vectors),
#endif
    END_OF_TESTS,
};

const test_case sampler_tests[] = {
#ifdef TERCEL_PROBES
    TEST(bounded_trials_equal_exact_ones),
    TEST(common_ties),
    TEST(edges_of_the_bounds),
    TEST(the_same_in_fixed_point),
    TEST(base_sampler_steps),
#endif
    END_OF_TESTS,
};
