/* Bad arguments get a named error, and no output. */
#include "fixtures.h"

#define UNTOUCHED 0xA5

static blob message, signature, out;

static void start_watching(void) { memset(&out, UNTOUCHED, sizeof out); }

static tercel_result untouched(tercel_result result) {
    CHECK(all_bytes_are(out.bytes, sizeof out.bytes, UNTOUCHED));
    return result;
}

static tercel_result try_sign(const tercel_private_key *key, const tercel_options *options,
                              size_t capacity, const tercel_random *random, void *memory,
                              size_t memory_len) {
    start_watching();
    tercel_result result = tercel_sign(out.bytes, capacity, &out.len, key, message.bytes,
                                       message.len, options, random, memory, memory_len);
    CHECK(result == TERCEL_OK || out.len == 0);
    return result == TERCEL_OK ? result : untouched(result);
}

static void signing_memory_and_randomness(void) {
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_private_key *key = fixed_key_for(scheme, 0, TERCEL_FLAG_REFERENCE);
        const tercel_options options = usual_options(scheme);
        const size_t size = tercel_signature_size(scheme, options.form);
        const size_t len = TERCEL_SIGN_PREPARED_WORK_BYTES(scheme);
        counting_source source;
        const tercel_random *random = start_source(&source, 0);
        CHECK_EQUAL(try_sign(key, &options, size - 1, random, work, len), TERCEL_ERR_OUTPUT_SIZE);
        CHECK_EQUAL(try_sign(key, &options, size, random, work, len - 1), TERCEL_ERR_WORK_SIZE);
        CHECK_EQUAL(try_sign(&keys->private_key, &options, size, random, work,
                             tercel_size(scheme, least_work_of(default_engine_of(scheme))) - 1),
                    TERCEL_ERR_WORK_SIZE);
        CHECK_EQUAL(try_sign(key, &options, size, random, work + 32, len), TERCEL_ERR_ALIGNMENT);
        CHECK_EQUAL(try_sign(key, &options, size, random, NULL, len), TERCEL_ERR_ARGUMENT);
        CHECK_EQUAL(try_sign(NULL, &options, size, random, work, len), TERCEL_ERR_ARGUMENT);
        CHECK_EQUAL(try_sign(key, NULL, size, random, work, len), TERCEL_ERR_ARGUMENT);
        CHECK_EQUAL(source.next, 0);

        /* The capacity never changes the signature, and there is one request for randomness. */
        const bool deterministic = is_deterministic(scheme);
        CHECK_OK(sign_with(&signature, key, &message, &options, 0, TERCEL_SIZE_SIGN_PREPARED_WORK));
        CHECK_OK(try_sign(key, &options, size, random, work, len));
        CHECK(blobs_equal(&out, &signature) && out.bytes[out.len] == UNTOUCHED);
        CHECK_EQUAL(source.next, !deterministic);

        CHECK_EQUAL(try_sign(key, &options, size, &(tercel_random){NULL, NULL}, work, len),
                    deterministic ? TERCEL_OK : TERCEL_ERR_RANDOM);
        source.fail_at = source.next;
        CHECK_EQUAL(try_sign(key, &options, size, random, work, len),
                    deterministic ? TERCEL_OK : TERCEL_ERR_RANDOM);

#define VERIFY(memory, memory_len) \
    tercel_verify(signature.bytes, signature.len, &keys->public_key, message.bytes, message.len, \
                  &options, memory, memory_len)
        CHECK_EQUAL(VERIFY(work, TERCEL_VERIFY_WORK_BYTES(scheme) - 1), TERCEL_ERR_WORK_SIZE);
        CHECK_EQUAL(VERIFY(work + 8, sizeof work - 8), TERCEL_ERR_ALIGNMENT);
    }
}

/* Each operation stays within the work memory that its macro promises. */
static void work_sizes_are_enough(void) {
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        FOR_EACH_FORM(form, scheme) {
            const tercel_options options = {.form = form};
            for (tercel_size_kind size = TERCEL_SIZE_SIGN_WORK;
                 size <= TERCEL_SIZE_SIGN_PREPARED_WORK; size++) {
                const bool prepared = size == TERCEL_SIZE_SIGN_PREPARED_WORK;
                const size_t len = tercel_size(scheme, size);
                memset(work, 0, len);
                memset(work + len, UNTOUCHED, 8192);
                CHECK_OK(sign_with(&signature,
                                   prepared ? &keys->prepared_private_key : &keys->private_key,
                                   &message, &options, 0, size));
                CHECK(all_bytes_are(work, len, 0) && all_bytes_are(work + len, 8192, UNTOUCHED));
            }
            memset(work, UNTOUCHED, 16384);
            CHECK_OK(verify_with(&signature, &keys->public_key, &message, &options));
            CHECK(all_bytes_are(work + TERCEL_VERIFY_WORK_BYTES(scheme), 8192, UNTOUCHED));
        }
    }
}

static void options_that_a_scheme_lacks(void) {
    static const uint8_t context[256];
    const tercel_form padded = TERCEL_FORM_PADDED;
    const struct {
        tercel_scheme scheme;
        tercel_options options;
        size_t message_len;
        tercel_result result;
    } cases[] = {
        {TERCEL_FALCON_512, {.form = 0}, 0, TERCEL_ERR_FORM},
        {TERCEL_FALCON_512, {.form = 6}, 0, TERCEL_ERR_FORM},
        {TERCEL_FALCON_DET_1024, {.form = padded}, 0, TERCEL_ERR_FORM},
        {TERCEL_FN_DSA_PRE1_512, {.form = TERCEL_FORM_COMPRESSED}, 0, TERCEL_ERR_FORM},
        {TERCEL_FN_DSA_PRE1_512, {.form = TERCEL_FORM_CT}, 0, TERCEL_ERR_FORM},
        {TERCEL_FALCON_512, {padded, 0, context, 1, 0}, 0, TERCEL_ERR_OPTION},
        {TERCEL_FALCON_512, {padded, TERCEL_INPUT_SHA_256, NULL, 0, 0}, 32, TERCEL_ERR_OPTION},
        {TERCEL_FALCON_512, {padded, 0, NULL, 0, 1}, 0, TERCEL_ERR_OPTION},
        {TERCEL_FN_DSA_PRE1_512, {padded, 0, NULL, 0, 0x80}, 0, TERCEL_ERR_OPTION},
        {TERCEL_FN_DSA_PRE1_512, {padded, 4, NULL, 0, 0}, 28, TERCEL_ERR_OPTION},
        {TERCEL_FN_DSA_PRE1_512, {padded, TERCEL_INPUT_MU, context, 1, 0}, 64, TERCEL_ERR_OPTION},
        {TERCEL_FN_DSA_PRE1_512, {padded, 0, context, 256, 0}, 0, TERCEL_ERR_CONTEXT_LENGTH},
        {TERCEL_FN_DSA_PRE1_512, {padded, 0, NULL, 1, 0}, 0, TERCEL_ERR_ARGUMENT},
        {LARGEST, {padded, TERCEL_INPUT_SHA_384, NULL, 0, 0}, 32, TERCEL_ERR_DIGEST_LENGTH},
        {LARGEST, {padded, TERCEL_INPUT_MU, NULL, 0, 0}, 63, TERCEL_ERR_DIGEST_LENGTH},
        {LARGEST, {padded, TERCEL_INPUT_MU, NULL, 0, 0}, 320, TERCEL_ERR_DIGEST_LENGTH},
    };
    signature.len = 1280;
    signature.bytes[0] = 0x3A;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const key_pair *keys = fixed_keys(cases[i].scheme, 0);
        message.len = cases[i].message_len;
        CHECK_EQUAL(try_sign(&keys->private_key, &cases[i].options, 2048, NULL, work, sizeof work),
                    cases[i].result);
        CHECK_EQUAL(verify_with(&signature, &keys->public_key, &message, &cases[i].options),
                    cases[i].result);
    }
    CHECK_EQUAL(try_sign(&fixed_keys(LARGEST, 0)->private_key,
                         &(tercel_options){.form = TERCEL_FORM_ANY}, 2048, NULL, work, sizeof work),
                TERCEL_ERR_FORM);
}

static void key_generation(void) {
    static const uint8_t seed[32];
    const tercel_scheme scheme = TERCEL_FALCON_512;
    uint8_t *sk = out.bytes, *pk = out.bytes + 2560;
    counting_source source;
    const tercel_random *failing = start_source(&source, 0);
    source.fail_at = 0;
    start_watching();
#define KEYGEN(sk_len, pk_len, scheme, memory, memory_len) \
    untouched(tercel_keygen(sk, sk_len, pk, pk_len, scheme, failing, memory, memory_len))
    CHECK_EQUAL(KEYGEN(1280, 897, scheme, work, sizeof work), TERCEL_ERR_OUTPUT_SIZE);
    CHECK_EQUAL(KEYGEN(1281, 896, scheme, work, sizeof work), TERCEL_ERR_OUTPUT_SIZE);
    CHECK_EQUAL(KEYGEN(1281, 897, 8, work, sizeof work), TERCEL_ERR_SCHEME);
    CHECK_EQUAL(KEYGEN(1281, 897, scheme, work, TERCEL_KEYGEN_WORK_BYTES(scheme) - 1),
                TERCEL_ERR_WORK_SIZE);
    CHECK_EQUAL(KEYGEN(1281, 897, scheme, work + 1, sizeof work - 1), TERCEL_ERR_ALIGNMENT);
    CHECK_EQUAL(KEYGEN(1281, 897, scheme, work, sizeof work), TERCEL_ERR_RANDOM);
#define FROM_SEED(scheme, seed_len) \
    untouched( \
        tercel_keygen_from_seed(sk, 2560, pk, 2560, scheme, seed, seed_len, work, sizeof work))
    CHECK_EQUAL(
        tercel_hazmat_keygen_from_seed(sk, 2560, pk, 2560, scheme, NULL, 32, work, sizeof work),
        TERCEL_ERR_ARGUMENT);
    CHECK_EQUAL(FROM_SEED(scheme, 31), TERCEL_ERR_SEED_LENGTH);
    CHECK_EQUAL(FROM_SEED(TERCEL_FN_DSA_PRE1_512, 32), TERCEL_ERR_SCHEME);
}

static void hazmat_signing_is_for_randomised_falcon(void) {
    static const uint8_t nonce[TERCEL_NONCE_BYTES];
    FOR_EACH_SCHEME(scheme) {
        const tercel_options options = usual_options(scheme);
        const bool offered = scheme <= TERCEL_FALCON_1024;
        start_watching();
        CHECK_EQUAL(untouched(tercel_hazmat_sign(
                        out.bytes, 2048, &out.len, &fixed_keys(scheme, 0)->private_key, NULL, 0,
                        &options, nonce, sizeof nonce - offered, nonce, 32, work, sizeof work)),
                    offered ? TERCEL_ERR_ARGUMENT : TERCEL_ERR_SCHEME);
    }
}

static void names_and_texts(void) {
    for (tercel_result result = TERCEL_OK; result <= TERCEL_ERR_SIGNATURE_FORM; result++) {
        for (tercel_result other = -1; other < result; other++) {
            CHECK(strcmp(tercel_result_text(result), tercel_result_text(other)) != 0);
        }
    }
    CHECK(strcmp(tercel_scheme_name(LARGEST), "fn-dsa-pre1-1024") == 0);
    CHECK(tercel_scheme_name(0x39) == NULL && tercel_size(0x39, TERCEL_SIZE_PUBLIC_KEY) == 0);
    const char *current = tercel_backend_current();
    CHECK_EQUAL(tercel_backend_select("avx"), TERCEL_ERR_BACKEND);
    CHECK(tercel_backend_current() == current);
    CHECK_OK(tercel_backend_select(NULL));
    CHECK(tercel_backend_current() == tercel_backend_name(0));
}

const test_case arguments_tests[] = {
    TEST(signing_memory_and_randomness),
    TEST(work_sizes_are_enough),
    TEST(options_that_a_scheme_lacks),
    TEST(key_generation),
    TEST(hazmat_signing_is_for_randomised_falcon),
    TEST(names_and_texts),
    END_OF_TESTS,
};
