/* The fixed-point engine: its answers, its refusals, and its keys. */
#include "digests.h"
#include "plain_signer.h"
#include "scheme/private_key.h"

#define FOR_EACH_RANDOMISED_SCHEME(scheme) \
    FOR_EACH_SCHEME(scheme) if ((scheme) != TERCEL_FALCON_DET_1024)

static _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
static tercel_private_key prepared;
static blob message, mine, theirs;
static uint64_t trace;

static tercel_options in_fixed(tercel_scheme scheme) {
    tercel_options options = usual_options(scheme);
    options.flags = TERCEL_FLAG_FIXED_POINT;
    return options;
}

static tercel_result prepare(const tercel_private_key *key) {
    return tercel_prepare_fixed_point_key(&prepared, memory, sizeof memory, key, work, sizeof work);
}

/* A change of rounding alters one signature in thousands, but nearly every centre. */
#ifdef TERCEL_OBSERVED
#define TRACED true
static void follow(tercel_event event, void *data, MAYBE_UNUSED size_t len) {
    if (event == TERCEL_EVENT_FIXED_SAMPLE) {
        const tercel_fixed_sample_record *record = data;
        trace = ref_extend_trace(trace, record->fraction, record->inverse_sigma);
    }
}
#define start_trace() (trace = 0, observer = follow)
#else
#define TRACED false
#define start_trace() (trace = 0)
#endif

/* Signs with the small walk, with a tree stored for the call, and with a prepared key. */
static void sign_every_way(const key_pair *keys, const tercel_options *options, uint64_t round) {
    static blob other;
    const tercel_size_kind least = TERCEL_SIZE_SIGN_FIXED_POINT_WORK;
    start_trace();
    CHECK_OK(sign_with(&mine, &keys->private_key, &message, options, round, least));
    const uint64_t first = trace;
    CHECK_OK(prepare(&keys->private_key));
    for (size_t way = 0; way < 2; way++) {
        start_trace();
        CHECK_OK(sign_with(&other, way == 0 ? &keys->private_key : &prepared, &message, options,
                           round, way == 0 ? TERCEL_SIZE_SIGN_WORK : least));
        CHECK(blobs_equal(&mine, &other) && trace == first);
    }
}

/* Never edit a line here. New answers need a new identifier, and a line of their own. */
static const struct {
    const char *identifier, *signatures;
    uint64_t centres_and_widths;
} pinned[] = {
    {"Tercel 32.64 v1", "8c327b746ae68e8b584c2722115314510911ae85bca043dee20bfd3d38ecc618",
     0x38D3D04DCD32A127U},
};

static void answers_are_those_of_the_identifier(void) {
    static uint8_t all[4 * TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
    size_t len = 0;
    uint64_t traces = 0;
    message = (blob){3, "abc"};
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const tercel_options options = in_fixed(scheme);
        sign_every_way(fixed_keys(scheme, 0), &options, 0);
        memcpy(all + len, mine.bytes, mine.len);
        len += mine.len;
        traces = ref_extend_trace(traces, trace, 0);
    }
    size_t line = 0;
    while (line + 1 < COUNT_OF(pinned) &&
           strcmp(pinned[line].identifier, FIXED_ARITHMETIC_ID) != 0) {
        line++;
    }
    CHECK(strcmp(pinned[line].identifier, FIXED_ARITHMETIC_ID) == 0);
    CHECK(sha256_is(all, len, pinned[line].signatures));
    CHECK(!TRACED || traces == pinned[line].centres_and_widths);
}

static void the_plain_version_agrees(void) {
    static key_pair keys;
    for (size_t round = 0; reference_is_exact() && round < effort(1, 4, 1000); round++) {
        const tercel_scheme scheme = all_schemes[round % 4];
        uint8_t seed[32], randomness[48];
        random_bytes(seed, sizeof seed);
        make_key_pair(&keys, scheme, seed, sizeof seed);
        tercel_options options = in_fixed(scheme);
        options.flags |= round % 3 == 0
                             ? (tercel_signing_of(tercel_params_of(scheme))->flags & ~ENGINE_FLAGS)
                             : 0;
        random_message(&message, 200);
        counting_source source;
        start_source(&source, round)->fill(&source, randomness, sizeof randomness);
        ref_fixed_trace = 0;
        sign_plainly(&theirs, &keys, &message, &options, &(ref_randomness){.bytes = randomness});
        sign_every_way(&keys, &options, round);
        CHECK(blobs_equal(&mine, &theirs));
        CHECK(!TRACED || trace == ref_fixed_trace);
    }
}

static void the_engines_share_no_nonce(void) {
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_options usual = usual_options(scheme), options = in_fixed(scheme);
        CHECK_OK(
            sign_with(&theirs, &keys->private_key, &message, &usual, 1, TERCEL_SIZE_SIGN_WORK));
        CHECK_OK(
            sign_with(&mine, &keys->private_key, &message, &options, 1, TERCEL_SIZE_SIGN_WORK));
        CHECK(memcmp(mine.bytes + 1, theirs.bytes + 1, TERCEL_NONCE_BYTES) != 0);
        CHECK_OK(verify_with(&mine, &keys->public_key, &message, &usual));
        CHECK_EQUAL(verify_with(&mine, &keys->public_key, &message, &options), TERCEL_ERR_OPTION);
    }
}

static void refusals(void) {
    static const uint8_t nonce[TERCEL_NONCE_BYTES];
    const tercel_size_kind size = TERCEL_SIZE_SIGN_WORK;
    const tercel_options usual = usual_options(TERCEL_FALCON_512),
                         options = in_fixed(TERCEL_FALCON_512);
    const key_pair *keys = fixed_keys(TERCEL_FALCON_DET_1024, 0);
    tercel_sign_stream stream;
    CHECK_EQUAL(sign_with(&mine, &keys->private_key, &message, &options, 0, size),
                TERCEL_ERR_OPTION);
    CHECK_EQUAL(tercel_sign_start(&stream, &keys->private_key, &options, NULL), TERCEL_ERR_OPTION);
    CHECK_EQUAL(prepare(&keys->private_key), TERCEL_ERR_OPTION);

    keys = fixed_keys(TERCEL_FALCON_512, 0);
    CHECK_EQUAL(tercel_hazmat_sign(mine.bytes, sizeof mine.bytes, &mine.len, &keys->private_key,
                                   NULL, 0, &options, nonce, sizeof nonce, nonce, 32, work,
                                   sizeof work),
                TERCEL_ERR_OPTION);
    CHECK_OK(prepare(&keys->private_key));
    CHECK_EQUAL(sign_with(&mine, &prepared, &message, &usual, 0, size), TERCEL_ERR_ENGINE);
    CHECK_EQUAL(sign_with(&mine, &keys->prepared_private_key, &message, &options, 0, size),
                TERCEL_ERR_ENGINE);
    CHECK_EQUAL(tercel_sign(mine.bytes, sizeof mine.bytes, &mine.len, &keys->private_key, NULL, 0,
                            &options, NULL, work,
                            TERCEL_SIGN_FIXED_POINT_WORK_BYTES(TERCEL_FALCON_512) - 1),
                TERCEL_ERR_WORK_SIZE);
}

/* Neighbours in a batch share a walk only within one engine. */
static void batches_and_streams_give_the_same_bytes(void) {
    static blob outputs[6];
    FOR_EACH_RANDOMISED_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_options usual = usual_options(scheme), options = in_fixed(scheme);
        const tercel_private_key *other = &keys->prepared_private_key;
        const tercel_private_key *const signers[] = {other,     other, &prepared,
                                                     &prepared, other, &keys->private_key};
        tercel_sign_item items[COUNT_OF(signers)];
        counting_source source;
        CHECK_OK(prepare(&keys->private_key));
        random_message(&message, 200);
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            items[i] = (tercel_sign_item){outputs[i].bytes,
                                          sizeof mine.bytes,
                                          signers[i],
                                          message.bytes,
                                          message.len,
                                          signers[i] == other ? &usual : &options,
                                          0,
                                          0};
        }
        CHECK_OK(
            tercel_sign_batch(items, COUNT_OF(items), start_source(&source, 0), work, sizeof work));
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            outputs[i].len = items[i].signature_len;
            CHECK_OK(
                sign_with(&mine, signers[i], &message, items[i].options, i, TERCEL_SIZE_SIGN_WORK));
            CHECK(blobs_equal(&mine, &outputs[i]));
        }
        tercel_sign_stream stream;
        CHECK_OK(tercel_sign_start(&stream, &prepared, &options, start_source(&source, 2)));
        CHECK_OK(tercel_sign_update(&stream, message.bytes, message.len));
        CHECK_OK(tercel_sign_finish(mine.bytes, sizeof mine.bytes, &mine.len, &stream, work,
                                    TERCEL_SIGN_FIXED_POINT_WORK_BYTES(scheme)));
        CHECK(blobs_equal(&mine, &outputs[2]));
    }
}

/* Both generators' keys, with every stated bound asserted in a checked build. */
static void fresh_keys_sign(void) {
    static key_pair keys;
    for (size_t round = 0; round < effort(1, 8, 4000); round++) {
        const tercel_scheme scheme = all_schemes[round % 4];
        const tercel_options options = in_fixed(scheme);
        counting_source source;
        keys.sk.len = TERCEL_PRIVATE_KEY_BYTES(scheme);
        CHECK_OK(tercel_keygen(keys.sk.bytes, sizeof keys.sk.bytes, keys.pk.bytes,
                               sizeof keys.pk.bytes, scheme, start_source(&source, round), work,
                               sizeof work));
        complete_key_pair(&keys, scheme);
        sign_every_way(&keys, &options, round);
    }
}

/* Constant polynomials with f G - g F = q. The Gram-Schmidt norms q / |(f, g)| are 129.64 and
 * 129.76, and the bound is 129.70. Then two with f G - g F = 0 and -q. */
static void bases_out_of_range_are_refused(void) {
    static const int8_t cases[4][4] = {
        {69, 65, -119, 66}, {88, 35, -67, 113}, {0}, {69, 65, 119, -66}};
    static int8_t small[4 * 512];
    static int16_t z[1024], c[512];
    static tercel_generator generator;
    tercel_sampling item = {.point = c, .generator = &generator, .vector = z};
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_engine *engine = tercel_engine_named(backend, TERCEL_FLAG_FIXED_POINT);
    const tercel_basis basis = basis_in(small, 512);
    const tercel_sampling_rules *rules = rules_of(tercel_params_of(TERCEL_FALCON_512));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < 4; k++) {
            small[512 * k] = cases[i][k];
        }
        tercel_generator_start_chacha(&generator, backend);
        CHECK_EQUAL(engine->expand_key(memory, &basis, rules, work), i == 0);
        CHECK_EQUAL(engine->sample_rebuilding(&item, &basis, rules, work), i == 0);
    }
}

const test_case fixed_tests[] = {
    TEST(answers_are_those_of_the_identifier),
    TEST(the_plain_version_agrees),
    TEST(the_engines_share_no_nonce),
    TEST(refusals),
    TEST(batches_and_streams_give_the_same_bytes),
    TEST(fresh_keys_sign),
    TEST(bases_out_of_range_are_refused),
    END_OF_TESTS,
};
