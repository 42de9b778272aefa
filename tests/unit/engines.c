/* What holds for every engine: its answers, its plain version, its keys and its refusals. */
#include "digests.h"
#include "plain_signer.h"
#include "scheme/private_key.h"

#define FOR_EACH_RANDOMISED_SCHEME(scheme) FOR_EACH_SCHEME(scheme) if (!is_deterministic(scheme))

static key_pair keys;
static blob message, mine, theirs;
static uint64_t trace;

static tercel_options options_for(tercel_scheme scheme, uint32_t engine) {
    tercel_options options = usual_options(scheme);
    options.flags = engine;
    return options;
}

static void use_fixed_keys(tercel_scheme scheme) {
    keys.sk = fixed_keys(scheme, 0)->sk;
    complete_key_pair(&keys, scheme);
}

static tercel_result sign_as(const tercel_private_key *key, uint32_t flags) {
    const tercel_options options = options_for(key->scheme, flags);
    return sign_with(&mine, key, &message, &options, 1, TERCEL_SIZE_SIGN_WORK);
}

/* A change of rounding alters one signature in thousands or billions, but nearly every centre. */
#ifdef TERCEL_OBSERVED
#define TRACED true
static void follow(tercel_event event, void *data, MAYBE_UNUSED size_t len) {
    if (event == TERCEL_EVENT_FIXED_SAMPLE) {
        const tercel_fixed_sample_record *record = data;
        trace = ref_extend_trace(trace, record->fraction, record->inverse_sigma);
    } else if (event ==
               TERCEL_EVENT_SAMPLE) { /* the sign of a zero is not part of the arithmetic */
        const tercel_sample_record *record = data;
        trace = ref_extend_trace(trace, record->centre << 1 == 0 ? 0 : record->centre,
                                 record->inverse_sigma);
    }
    for (size_t i = 0; event == TERCEL_EVENT_NOISE && i < len / 8; i++) {
        trace = ref_extend_trace(trace, ((const uint64_t *)data)[i], 0);
    }
}
#define start_trace() (trace = 0, observer = follow)
#else
#define TRACED false
#define start_trace() (trace = 0)
#endif

/* Signs in the least memory, with a tree stored for the call, with a prepared key, by the fixed
 * engine's small walk, and as a stream. */
static void sign_every_way(const tercel_options *options, uint64_t round) {
    static blob other;
    const uint32_t engine = options->flags & ENGINE_FLAGS;
    const bool fixed = engine == TERCEL_FLAG_FIXED_POINT;
    const bool parallel = (options->flags & TERCEL_FLAG_PARALLEL_GENERATOR) != 0;
    const tercel_size_kind sizes[] = {
        fixed && parallel ? TERCEL_SIZE_SIGN_FIXED_POINT_WORK : least_work_of(engine),
        TERCEL_SIZE_SIGN_WORK,
        fixed ? TERCEL_SIZE_SIGN_FIXED_POINT_WORK : TERCEL_SIZE_SIGN_PREPARED_WORK,
        TERCEL_SIZE_SIGN_FIXED_POINT_WORK};
    uint64_t first = 0;
    prepare_for(&keys, engine);
    for (size_t way = 0; way < COUNT_OF(sizes) - !fixed; way++) {
        start_trace();
        CHECK_OK(sign_with(way == 0 ? &mine : &other,
                           way != 2 ? &keys.private_key : &keys.prepared_private_key, &message,
                           options, round, sizes[way]));
        first = way == 0 ? trace : first;
        CHECK(way == 0 || (blobs_equal(&mine, &other) && trace == first));
    }
    counting_source source;
    tercel_sign_stream stream;
    start_trace();
    CHECK_OK(tercel_sign_start(&stream, &keys.prepared_private_key, options,
                               start_source(&source, round)));
    CHECK_OK(tercel_sign_update(&stream, message.bytes, message.len));
    CHECK_OK(tercel_sign_finish(other.bytes, sizeof other.bytes, &other.len, &stream, work,
                                tercel_size(keys.private_key.scheme, sizes[2])));
    CHECK(blobs_equal(&mine, &other));
}

/* Never edit a line here. New answers need a new identifier, and a line of their own. */
static const struct {
    const char *identifier, *signatures;
    uint64_t centres_and_widths;
} pinned[] = {
    {"Tercel 32.64 v1", "8c327b746ae68e8b584c2722115314510911ae85bca043dee20bfd3d38ecc618",
     0x38D3D04DCD32A127U},
    {"Tercel round f1", "92653a9e4d88854eeff821e5179148c413902cd909f559a73c1536d1c86e79d8",
     0x675E9D3BA50A7738U},
    {"Tercel round u1", "ef166336a2b549ac724c6a748673dbebed472568909d258e7713d0c2590a83c5",
     0x2D57EFB71FCD91F4U},
};

static void answers_are_those_of_the_identifier(void) {
    static uint8_t all[4 * TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
    FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
        const char *identifier = engine_for(engine)->arithmetic;
        size_t len = 0, line = 0;
        uint64_t traces = 0;
        if (identifier == NULL) { /* the known answers are in kat.c */
            continue;
        }
        message = (blob){3, "abc"};
        FOR_EACH_RANDOMISED_SCHEME(scheme) {
            const tercel_options options = options_for(scheme, engine);
            use_fixed_keys(scheme);
            sign_every_way(&options, 0);
            memcpy(all + len, mine.bytes, mine.len);
            len += mine.len;
            traces = ref_extend_trace(traces, trace, 0);
        }
        while (line + 1 < COUNT_OF(pinned) && strcmp(pinned[line].identifier, identifier) != 0) {
            line++;
        }
        CHECK(strcmp(pinned[line].identifier, identifier) == 0);
        CHECK(sha256_is(all, len, pinned[line].signatures));
        CHECK(!TRACED || traces == pinned[line].centres_and_widths);
    }
}

/* The reference engine's turn is in reference.c. */
static void the_plain_version_agrees(void) {
    for (size_t round = 0; reference_is_exact() && round < effort(1, 4, 1000); round++) {
        const tercel_scheme scheme = all_schemes[round % 4];
        uint8_t seed[32], randomness[48];
        random_bytes(seed, sizeof seed);
        make_key_pair(&keys, scheme, seed, sizeof seed);
        FOR_EACH_ENGINE(engine, scheme) {
            if (engine == TERCEL_FLAG_REFERENCE) {
                continue;
            }
            const uint32_t others =
                tercel_signing_of(tercel_params_of(scheme))->flags & ~ENGINE_FLAGS;
            const tercel_options options =
                options_for(scheme, engine | (round % 3 == 0 ? others : 0));
            random_message(&message, 200);
            counting_source source;
            start_source(&source, round)->fill(&source, randomness, sizeof randomness);
            ref_fixed_trace = 0;
            sign_plainly(&theirs, &keys, &message, &options,
                         &(ref_randomness){.bytes = randomness});
            sign_every_way(&options, round);
            CHECK(blobs_equal(&mine, &theirs));
            CHECK(!TRACED || engine != TERCEL_FLAG_FIXED_POINT || trace == ref_fixed_trace);
        }
    }
}

static void the_engines_share_no_nonce(void) {
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const key_pair *pair = fixed_keys(scheme, 0);
        const tercel_options usual = usual_options(scheme);
        uint8_t nonces[3][TERCEL_NONCE_BYTES];
        size_t count = 0;
        FOR_EACH_ENGINE(engine, scheme) {
            const tercel_options named = options_for(scheme, engine);
            CHECK_OK(sign_as(&pair->private_key, engine));
            for (size_t i = 0; i < count; i++) {
                CHECK(memcmp(mine.bytes + 1, nonces[i], TERCEL_NONCE_BYTES) != 0);
            }
            memcpy(nonces[count++], mine.bytes + 1, TERCEL_NONCE_BYTES);
            CHECK_OK(verify_with(&mine, &pair->public_key, &message, &usual));
            CHECK_EQUAL(verify_with(&mine, &pair->public_key, &message, &named), TERCEL_ERR_OPTION);
        }
    }
}

static void no_flag_means_the_default_or_the_keys_own(void) {
    const uint32_t for_falcon = engine_for(TERCEL_FLAG_ROUNDING) != NULL &&
                                        strcmp(tercel_backend_current(), "softfloat") != 0
                                    ? TERCEL_FLAG_ROUNDING
                                    : TERCEL_FLAG_FIXED_POINT;
    FOR_EACH_SCHEME(scheme) {
        const key_pair *pair = fixed_keys(scheme, 0);
        FOR_EACH_ENGINE(engine, scheme) {
            const bool is_default =
                engine == (scheme <= TERCEL_FALCON_1024 ? for_falcon : TERCEL_FLAG_REFERENCE);
            CHECK_OK(sign_as(&pair->private_key, engine));
            theirs = mine;
            CHECK_OK(sign_as(fixed_key_for(scheme, 0, engine), 0));
            CHECK(blobs_equal(&mine, &theirs));
            CHECK_OK(sign_as(&pair->private_key, 0));
            CHECK_EQUAL(blobs_equal(&mine, &theirs), is_default);
            CHECK_EQUAL(sign_as(&pair->prepared_private_key, engine),
                        is_default ? TERCEL_OK : TERCEL_ERR_ENGINE);
        }
    }
}

static tercel_result prepare(const tercel_private_key *key, uint32_t flags) {
    return tercel_prepare_private_key_for(&keys.prepared_private_key, keys.private_memory,
                                          sizeof keys.private_memory, key, flags, work,
                                          sizeof work);
}

static tercel_result sign_with_nonce(const tercel_private_key *key, uint32_t flags) {
    static const uint8_t nonce[TERCEL_NONCE_BYTES];
    const tercel_options options = options_for(key->scheme, flags);
    return tercel_hazmat_sign(mine.bytes, sizeof mine.bytes, &mine.len, key, NULL, 0, &options,
                              nonce, sizeof nonce, nonce, 32, work, sizeof work);
}

static void refusals(void) {
    const tercel_private_key *falcon = &fixed_keys(TERCEL_FALCON_512, 0)->private_key;
    const tercel_private_key *deterministic = &fixed_keys(TERCEL_FALCON_DET_1024, 0)->private_key;
    FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
        const bool reference = engine == TERCEL_FLAG_REFERENCE;
        const tercel_result wanted = reference ? TERCEL_OK : TERCEL_ERR_OPTION;
        const tercel_options options = options_for(TERCEL_FALCON_512, engine);
        tercel_sign_stream stream;
        CHECK_EQUAL(sign_as(deterministic, engine), wanted);
        CHECK_EQUAL(tercel_sign_start(&stream, deterministic, &options, NULL), wanted);
        CHECK_EQUAL(prepare(deterministic, engine), wanted);
        CHECK_EQUAL(sign_with_nonce(falcon, engine), wanted);
        CHECK_EQUAL(sign_with_nonce(fixed_key_for(TERCEL_FALCON_512, 0, engine), 0),
                    reference ? TERCEL_OK : TERCEL_ERR_ENGINE);
        CHECK_EQUAL(sign_as(falcon, engine | TERCEL_FLAG_REFERENCE), wanted);
        CHECK_EQUAL(prepare(falcon, engine | TERCEL_FLAG_REFERENCE), wanted);
        CHECK_EQUAL(prepare(falcon, engine | TERCEL_FLAG_PLAIN_SAMPLER), TERCEL_ERR_OPTION);
    }
    CHECK_OK(tercel_prepare_fixed_point_key(&keys.prepared_private_key, keys.private_memory,
                                            sizeof keys.private_memory, falcon, work, sizeof work));
    CHECK_OK(sign_as(&keys.prepared_private_key, TERCEL_FLAG_FIXED_POINT));
}

/* A bit in each 64 bytes that signing reads, and in the very last. Only the header, whose damage is
 * another error, and the memory that the engine leaves unused are spared. */
static void a_damaged_prepared_key_is_refused(void) {
    bounds_may_break = true;
    for (size_t i = 0; i < effort(1, 2, SCHEME_COUNT); i++) {
        const tercel_scheme scheme = all_schemes[i];
        const size_t n = degree_of(tercel_params_of(scheme));
        use_fixed_keys(scheme);
        FOR_EACH_ENGINE(engine, scheme) {
            prepare_for(&keys, engine);
            const size_t end =
                (size_t)((const uint8_t *)prepared_expansion(keys.prepared_private_key.data, n) -
                         keys.private_memory) +
                engine_for(engine)->expanded_bytes[n / 1024];
            for (size_t done = 0; done + 64 < end; done += 1 + random_below(127)) {
                const uint8_t bit = (uint8_t)(1 << random_below(8));
                keys.private_memory[end - 1 - done] ^= bit;
                CHECK(!tercel_key_is_whole(tercel_backend_in_use(), &keys.prepared_private_key));
                CHECK(done > 0 || sign_as(&keys.prepared_private_key, 0) == TERCEL_ERR_FAULT);
                keys.private_memory[end - 1 - done] ^= bit;
            }
            CHECK_OK(sign_as(&keys.prepared_private_key, 0));
        }
    }
}

/* Both generators' keys, with every stated bound asserted in a checked build. */
static void fresh_keys_sign(void) {
    for (size_t round = 0; round < effort(1, 8, 4000); round++) {
        const tercel_scheme scheme = all_schemes[round % 4];
        counting_source source;
        keys.sk.len = TERCEL_PRIVATE_KEY_BYTES(scheme);
        CHECK_OK(tercel_keygen(keys.sk.bytes, sizeof keys.sk.bytes, keys.pk.bytes,
                               sizeof keys.pk.bytes, scheme, start_source(&source, round), work,
                               sizeof work));
        complete_key_pair(&keys, scheme);
        FOR_EACH_ENGINE(engine, scheme) {
            const tercel_options options = options_for(scheme, engine);
            sign_every_way(&options, round);
        }
    }
}

/* For a stream, in every form, in memory that ends where its size says. */
static void the_smallest_walk_keeps_to_its_memory(void) {
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const size_t least = TERCEL_SIGN_SMALLEST_WORK_BYTES(scheme);
        const tercel_private_key *key = &fixed_keys(scheme, 0)->private_key;
        CHECK_EQUAL(tercel_size(scheme, TERCEL_SIZE_SIGN_SMALLEST_WORK), least);
        FOR_EACH_FORM(form, scheme) {
            const tercel_options options = {.form = form, .flags = TERCEL_FLAG_FIXED_POINT};
            counting_source source;
            tercel_sign_stream stream;
            CHECK_OK(sign_with(&theirs, key, &message, &options, 5, TERCEL_SIZE_SIGN_WORK));
            CHECK_OK(tercel_sign_start(&stream, key, &options, start_source(&source, 5)));
            CHECK_OK(tercel_sign_update(&stream, message.bytes, message.len));
            CHECK_EQUAL(tercel_sign_finish(mine.bytes, sizeof mine.bytes, &mine.len, &stream, work,
                                           least - 1),
                        TERCEL_ERR_WORK_SIZE);
            memset(work + least, 0xA5, least);
            CHECK_OK(
                tercel_sign_finish(mine.bytes, sizeof mine.bytes, &mine.len, &stream, work, least));
            CHECK(blobs_equal(&mine, &theirs));
            CHECK(all_bytes_are(work, least, 0) && all_bytes_are(work + least, least, 0xA5));
            memset(work + least, 0, least);
        }
    }
    const tercel_scheme scheme = TERCEL_FN_DSA_PRE1_512;
    tercel_options options = options_for(scheme, TERCEL_FLAG_FIXED_POINT);
    CHECK_EQUAL(sign_with(&mine, fixed_key_for(scheme, 0, TERCEL_FLAG_FIXED_POINT), &message,
                          &options, 0, TERCEL_SIZE_SIGN_SMALLEST_WORK),
                TERCEL_ERR_WORK_SIZE);
    options.flags |= TERCEL_FLAG_PARALLEL_GENERATOR;
    CHECK_EQUAL(sign_with(&mine, &fixed_keys(scheme, 0)->private_key, &message, &options, 0,
                          TERCEL_SIZE_SIGN_SMALLEST_WORK),
                TERCEL_ERR_WORK_SIZE);
}

static void write_no_rests(MAYBE_UNUSED void *context, int16_t *rests, MAYBE_UNUSED size_t half,
                           MAYBE_UNUSED void *scratch) {
    memset(rests, 0, 512 * sizeof *rests);
}

static bool engine_accepts(uint32_t flag, const int8_t *small, const tercel_sampling_rules *rules) {
    static int16_t z[1024], c[512], ring[3 * 512];
    static tercel_generator generator;
    tercel_sampling item = {.point = c, .ring = ring, .generator = &generator, .vector = z};
    const tercel_basis basis = basis_in(small, 512);
    tercel_generator_start_chacha(&generator, tercel_backend_in_use());
    const bool accepts = engine_for(flag)->expand_key(keys.private_memory, &basis, rules, work);
    CHECK_EQUAL(engine_for(flag)->sample_rebuilding(&item, &basis, rules, work), accepts);
    if (engine_for(flag)->sample_smallest != NULL) {
        const tercel_rests_source zeros = {write_no_rests, NULL};
        CHECK_EQUAL(engine_for(flag)->sample_smallest(&item, &basis, &zeros, rules, work), accepts);
    }
    return accepts;
}

/* Constant polynomials with f G - g F = q, too large to encode. The Gram-Schmidt norms q / |(f, g)|
 * are 129.64 and 129.76, and the bound is 129.70. Then two with f G - g F = 0 and -q. */
static void bases_out_of_range_are_refused(void) {
    static const int8_t cases[4][4] = {
        {69, 65, -119, 66}, {88, 35, -67, 113}, {0}, {69, 65, 119, -66}};
    static int8_t small[4 * 512];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < 4; k++) {
            small[512 * k] = cases[i][k];
        }
        FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
            CHECK_EQUAL(
                engine_accepts(engine, small, rules_of(tercel_params_of(TERCEL_FALCON_512))),
                i == 0);
        }
    }
}

/* The first of those, with (f, g) times the unit 1 + x + x^2 and (F, G) over it. The equation
 * holds, and a slot of f f* + g g* is 0.11. A checked build sees a division by that. */
static void a_tiny_slot_is_refused_before_any_division(void) {
    static const int8_t constants[4] = {69, 65, -119, 66}, inverse[3] = {0, -1, 1};
    static int8_t small[4 * 512];
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        small[i] = (int8_t)(constants[i / 512] * (i < 1024 ? i % 512 < 3 : inverse[i % 512 % 3]));
    }
    CHECK(!engine_accepts(TERCEL_FLAG_FIXED_POINT, small,
                          rules_of(tercel_params_of(TERCEL_FALCON_512))));
}

/* That first basis has leaves of 94.8 / sigma and 129.6 / sigma. With sigma 5% lower one is over
 * 1 / sigma_min, and with it 5% higher one is under 1 / sigma_max. Fixed point tests only the first
 * bound, which for the true sigma implies the second. */
static void leaves_out_of_range_are_refused(void) {
    static const int8_t small[4 * 512] = {[0] = 69, [512] = 65, [1024] = -119, [1536] = 66};
    for (int side = -1; side <= 1; side++) {
        tercel_sampling_rules rules = *rules_of(tercel_params_of(TERCEL_FALCON_512));
        rules.inverse_sigma += (f64)(side * ((int64_t)5 << 46));
        FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
            CHECK_EQUAL(engine_accepts(engine, small, &rules),
                        side == 0 || (side < 0 && engine == TERCEL_FLAG_FIXED_POINT));
        }
    }
}

/* As sigma falls, a real key's longest leaf is the first to leave the range. */
static void one_leaf_out_of_range_is_refused(void) {
    static int8_t small[4 * 512];
    const tercel_params *params = tercel_params_of(TERCEL_FALCON_512);
    CHECK_OK(tercel_load_private_key(tercel_backend_in_use(), params, small, (int16_t *)work,
                                     &fixed_keys(TERCEL_FALCON_512, 0)->private_key, work + 4096));
    FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
        tercel_sampling_rules rules = *rules_of(params);
        for (f64 step = (f64)1 << 48; step >= (f64)1 << 32; step /= 2) { /* by bisection */
            rules.inverse_sigma += step;
            rules.inverse_sigma -= engine_accepts(engine, small, &rules) ? 0 : step;
        }
        rules.inverse_sigma += (f64)1 << 32;
        CHECK(!engine_accepts(engine, small, &rules));
    }
}

#ifdef TERCEL_OBSERVED
static size_t exact_trials, declassifications, declassified_before_the_vector;

static void count_declassifications(tercel_event event, MAYBE_UNUSED void *data,
                                    MAYBE_UNUSED size_t len) {
    exact_trials += event == TERCEL_EVENT_EXACT_TRIAL;
    declassifications = event == TERCEL_EVENT_HASHED_POINT
                            ? 0
                            : declassifications + (event == TERCEL_EVENT_DECLASSIFY);
    declassified_before_the_vector =
        event == TERCEL_EVENT_SHORT_VECTOR ? declassifications : declassified_before_the_vector;
}

static size_t declassified_while_sampling(uint32_t engine, uint32_t other_flags) {
    const tercel_private_key *key = fixed_key_for(TERCEL_FALCON_512, 0, engine);
    observer = count_declassifications;
    declassified_before_the_vector = SIZE_MAX;
    CHECK_OK(sign_as(key, other_flags));
    return declassified_before_the_vector;
}

static void rounding_declassifies_nothing(void) {
    CHECK(declassified_while_sampling(TERCEL_FLAG_REFERENCE, 0) > 1024);
    if (engine_for(TERCEL_FLAG_ROUNDING) != NULL) {
        CHECK_EQUAL(declassified_while_sampling(TERCEL_FLAG_ROUNDING, 0), 0);
    }
}

static unsigned refusals_left;

static void refuse_attempts(tercel_event event, void *data, MAYBE_UNUSED size_t len) {
    if (event == TERCEL_EVENT_ACCEPT && refusals_left > 0) {
        refusals_left--;
        *(bool *)data = false;
    }
}

static void the_smallest_walk_retries_as_the_others_do(void) {
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const tercel_private_key *key = &fixed_keys(scheme, 0)->private_key;
        const tercel_options options = options_for(scheme, TERCEL_FLAG_FIXED_POINT);
        observer = refuse_attempts;
        refusals_left = 2;
        CHECK_OK(sign_with(&theirs, key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK));
        refusals_left = 2;
        CHECK_OK(sign_with(&mine, key, &message, &options, 0, TERCEL_SIZE_SIGN_SMALLEST_WORK));
        CHECK(refusals_left == 0 && blobs_equal(&mine, &theirs));
    }
}

static void the_plain_flag_makes_every_trial_exact(void) {
    for (uint32_t engine = TERCEL_FLAG_FIXED_POINT; engine <= TERCEL_FLAG_REFERENCE; engine *= 2) {
        exact_trials = 0;
        declassified_while_sampling(engine, 0);
        CHECK(exact_trials == 0 || SIZE_MAX <= UINT32_MAX);
        declassified_while_sampling(engine, TERCEL_FLAG_PLAIN_SAMPLER);
        CHECK(exact_trials > 1024);
    }
}
#endif

const test_case engines_tests[] = {
    TEST(answers_are_those_of_the_identifier),
    TEST(the_plain_version_agrees),
    TEST(the_engines_share_no_nonce),
    TEST(no_flag_means_the_default_or_the_keys_own),
    TEST(refusals),
    TEST(a_damaged_prepared_key_is_refused),
    TEST(fresh_keys_sign),
    TEST(the_smallest_walk_keeps_to_its_memory),
#ifdef TERCEL_OBSERVED
    TEST(the_smallest_walk_retries_as_the_others_do),
#endif
    TEST(bases_out_of_range_are_refused),
    TEST(a_tiny_slot_is_refused_before_any_division),
    TEST(leaves_out_of_range_are_refused),
    TEST(one_leaf_out_of_range_is_refused),
#ifdef TERCEL_OBSERVED
    TEST(rounding_declassifies_nothing),
    TEST(the_plain_flag_makes_every_trial_exact),
#endif
    END_OF_TESTS,
};
