/* Other people's signing vectors, and their traces of the sampler's inputs. */
#include "digests.h"
#include "plain_signer.h"
#include "ring/hash_to_point.h"
#include "vector_file.h"

static key_pair keys;
static blob message, wanted, got, randomness, extra;

static const tercel_size_kind memory_modes[] = {
    TERCEL_SIZE_SIGN_PREPARED_WORK, TERCEL_SIZE_SIGN_WORK, TERCEL_SIZE_SIGN_LOW_MEMORY_WORK};

static const tercel_private_key *key_for(size_t mode) {
    return mode == 0 ? &keys.prepared_private_key : &keys.private_key;
}

static void read_keys(tercel_scheme scheme) {
    CHECK(field(&keys.sk, "sk"));
    complete_key_pair(&keys, scheme);
    CHECK(!field(&extra, "pk") || blobs_equal(&extra, &keys.pk));
}

static int give_randomness(void *state, uint8_t *out, size_t len) {
    (void)state;
    CHECK_EQUAL(len, randomness.len);
    memcpy(out, randomness.bytes, len);
    return 0;
}

/* Signs `message` in one memory mode, and expects `wanted`. */
static void expect_signature(const tercel_options *options, size_t mode) {
    const tercel_random source = {give_randomness, NULL};
    CHECK_OK(tercel_sign(got.bytes, sizeof got.bytes, &got.len, key_for(mode), message.bytes,
                         message.len, options, &source, work,
                         tercel_size(keys.public_key.scheme, memory_modes[mode])));
    CHECK(blobs_equal(&got, &wanted));
    if (plain_signer_takes_a_turn()) {
        sign_plainly(&got, &keys, &message, options, &(ref_randomness){.bytes = randomness.bytes});
        CHECK(blobs_equal(&got, &wanted));
    }
    CHECK_OK(verify_with(&wanted, mode == 0 ? &keys.prepared_public_key : &keys.public_key,
                         &message, options));
}

static tercel_input input_named(const char *name) {
    static const char *const names[] = {
        "none", "SHA-256",  "SHA-384",  "SHA-512",  "",         "",        "SHA-512/256",
        "",     "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE128", "SHAKE256"};
    tercel_input input = 0;
    while (input < TERCEL_INPUT_SHAKE256 && strcmp(names[input], name) != 0) {
        input++;
    }
    return input;
}

static void fn_dsa_file(const char *pattern, tercel_scheme scheme, size_t records) {
    static blob context;
    size_t count = 0;
    if (!open_vectors(pattern, scheme)) {
        return;
    }
    for (records = effort(2, records, records); count < records && next_record(); count++) {
        read_keys(scheme);
        CHECK(field(&context, "ctx") && field(&message, "msg") && field(&randomness, "rnd") &&
              field(&wanted, "sig"));
        const tercel_options options = {TERCEL_FORM_PADDED, input_named(text_field("prehash")),
                                        context.bytes, context.len, 0};
        if (options.input != TERCEL_INPUT_MESSAGE) {
            extra.len = digest_of(extra.bytes, options.input, message.bytes, message.len);
            message = extra;
        }
        for (size_t mode = 0; mode < COUNT_OF(memory_modes); mode++) {
            expect_signature(&options, mode);
        }
        CHECK(field(&message, "mu"));
        expect_signature(&(tercel_options){.form = TERCEL_FORM_PADDED, .input = TERCEL_INPUT_MU},
                         0);
    }
    CHECK_EQUAL(count, records);
}

static void fn_dsa(void) {
    for (tercel_scheme scheme = TERCEL_FN_DSA_PRE1_512; scheme <= LARGEST; scheme++) {
        fn_dsa_file("fn-dsa/published-%d.rsp", scheme, 10);
        fn_dsa_file("fn-dsa/modes-%d.rsp", scheme, 19);
    }
}

static void algorand(void) {
    const size_t records = effort(1, 128, 128);
    size_t count = 0;
    if (!open_vectors("falcon/algorand-det%d.rsp", TERCEL_FALCON_DET_1024)) {
        return;
    }
    for (; count < records && next_record(); count++) {
        CHECK(field(&extra, "kgseed") && field(&message, "msg") && field(&wanted, "sig"));
        make_key_pair(&keys, TERCEL_FALCON_DET_1024, extra.bytes, extra.len);
        CHECK(!field(&extra, "sk") || blobs_equal(&extra, &keys.sk));
        CHECK(!field(&extra, "pk") || blobs_equal(&extra, &keys.pk));
        expect_signature(&(tercel_options){.form = TERCEL_FORM_COMPRESSED}, count % 3);
        if (field(&wanted, "sig_ct")) {
            expect_signature(&(tercel_options){.form = TERCEL_FORM_CT}, (count + 1) % 3);
        }
    }
    CHECK_EQUAL(count, records);
}

/* These vectors give one attempt's ChaCha20 key, so the test steps in below the interface. */
static void attempt_with_chacha_key(const blob *nonce, const blob *chacha_key) {
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_options options = {.form = TERCEL_FORM_PADDED};
    tercel_signer signer = {.form = options.form,
                            .params = tercel_params_of(keys.private_key.scheme),
                            .key = keys.private_key};
    tercel_sign_job *job;
    tercel_signer *signers = &signer;
    tercel_arena arena = arena_over(work, sizeof work);
    tercel_signing_of(signer.params)
        ->start_seeded(backend, &signer, &options, nonce->bytes, NULL, 0);
    tercel_shake_absorb(backend, &signer.message.sponge, message.bytes, message.len);
    tercel_place_jobs(&job, reference_on(backend), &signers, 1, &arena);
    tercel_end_messages(backend, &job, 1);
    tercel_begin_attempts(backend, &job, 1, 0);
    tercel_generator_start_chacha(&job->generator, backend);
    memcpy(job->generator.chacha_key, chacha_key->bytes, CHACHA_KEY_BYTES);
    CHECK_OK(tercel_sample(backend, job));
    CHECK_EQUAL(tercel_conclude_attempt(backend, job), ATTEMPT_SIGNED);
    CHECK(memcmp(job->encoding, wanted.bytes, wanted.len) == 0);
}

static void falcon_padded(void) {
    for (tercel_scheme scheme = TERCEL_FALCON_512; scheme <= TERCEL_FALCON_1024; scheme++) {
        const size_t records = effort(1, 12, 12);
        size_t count = 0;
        if (!open_vectors("falcon/padded-sign-%d.rsp", scheme)) {
            return;
        }
        for (; count < records && next_record(); count++) {
            read_keys(scheme);
            CHECK(field(&message, "msg") && field(&extra, "nonce") &&
                  field(&randomness, "chacha_key") && field(&wanted, "sig"));
            attempt_with_chacha_key(&extra, &randomness);
        }
        CHECK_EQUAL(count, records);
    }
}

#ifdef TERCEL_OBSERVED
static size_t samples_seen;

static void compare_with_trace(tercel_event event, void *data, size_t len) {
    (void)len;
    if (event == TERCEL_EVENT_SAMPLE) {
        const tercel_sample_record *sample = data;
        char *line = next_line();
        CHECK(line != NULL && strtoull(line, &line, 16) == sample->centre &&
              strtoull(line, &line, 16) == sample->inverse_sigma &&
              strtol(line, NULL, 10) == sample->result);
        samples_seen++;
    }
}

static void trace(tercel_scheme scheme, size_t mode) {
    const bool falcon = scheme <= TERCEL_FALCON_1024;
    if (!open_vectors(falcon ? "falcon/trace-%d.txt" : "fn-dsa/trace-%d.txt", scheme)) {
        return;
    }
    CHECK(next_record() && field(&wanted, "sig") && field(&message, falcon ? "msg" : "mu") &&
          field(&randomness, falcon ? "seed" : "rnd"));
    read_keys(scheme);
    prepare_for(&keys, TERCEL_FLAG_REFERENCE);
    samples_seen = 0;
    observer = compare_with_trace;
    if (falcon) {
        CHECK_OK(tercel_hazmat_sign(
            got.bytes, sizeof got.bytes, &got.len, key_for(mode), message.bytes, message.len,
            &(tercel_options){.form = TERCEL_FORM_COMPRESSED}, wanted.bytes + 1, TERCEL_NONCE_BYTES,
            randomness.bytes, randomness.len, work, tercel_size(scheme, memory_modes[mode])));
        CHECK(blobs_equal(&got, &wanted));
    } else {
        expect_signature(&(tercel_options){.form = TERCEL_FORM_PADDED, .input = TERCEL_INPUT_MU},
                         mode);
    }
    observer = NULL;
    CHECK_EQUAL(samples_seen, 2 << (scheme & 15));
}

static void traces(void) {
    for (size_t i = 0; i < 4 * COUNT_OF(memory_modes); i++) {
        trace(all_schemes[i % 4], i / 4);
    }
}
#endif

const test_case vectors_tests[] = {TEST(fn_dsa), TEST(algorand), TEST(falcon_padded),
#ifdef TERCEL_OBSERVED
                                   TEST(traces),
#endif
                                   END_OF_TESTS};
