/* Streams, nonces and retries: no ordinary call gives two signatures on one hashed point. */
#include "fixtures.h"
#include "scheme/signature.h"

static blob message, whole, streamed;

static tercel_result finish(blob *signature, tercel_sign_stream *stream) {
    return tercel_sign_finish(signature->bytes, sizeof signature->bytes, &signature->len, stream,
                              work, sizeof work);
}

static void streams_equal_whole_messages(void) {
    for (size_t round = 0; round < effort(SCHEME_COUNT, 60, 6000); round++) {
        const tercel_scheme scheme = all_schemes[round % SCHEME_COUNT];
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_options options = usual_options(scheme);
        const tercel_public_key *public_key =
            round % 3 ? &keys->public_key : &keys->prepared_public_key;
        counting_source source;
        tercel_sign_stream signing, copy;
        tercel_verify_stream verifying;
        random_message(&message, 700);
        CHECK_OK(sign_with(&whole, &keys->prepared_private_key, &message, &options, round,
                           TERCEL_SIZE_SIGN_PREPARED_WORK));
        CHECK_OK(tercel_sign_start(&signing,
                                   round % 2 ? &keys->private_key : &keys->prepared_private_key,
                                   &options, start_source(&source, round)));
        CHECK_OK(tercel_verify_start(&verifying, whole.bytes, whole.len, public_key, &options));
        for (size_t done = 0, piece; done < message.len; done += piece) {
            piece = min_size(message.len - done, random_below(round % 4 ? 300 : 9));
            CHECK_OK(tercel_sign_update(&signing, message.bytes + done, piece));
            CHECK_OK(tercel_verify_update(&verifying, message.bytes + done, piece));
        }
        CHECK_OK(tercel_verify_finish(&verifying, work, sizeof work));
        copy = signing;
        memset(work, 0, TERCEL_SIGN_WORK_BYTES(scheme));
        CHECK_OK(finish(&streamed, &signing));
        CHECK(all_bytes_are(work, TERCEL_SIGN_WORK_BYTES(scheme), 0));
        CHECK(blobs_equal(&streamed, &whole));

        /* The copy gives the same bytes on another back end, or none in another arithmetic. */
        const char *backend = tercel_backend_current();
        const uint32_t engine = default_engine_of(scheme);
        const char *before = engine_for(engine)->arithmetic;
        CHECK_OK(tercel_backend_select(NULL));
        const bool same = before == NULL || strcmp(before, engine_for(engine)->arithmetic) == 0;
        CHECK_EQUAL(finish(&streamed, &copy), same ? TERCEL_OK : TERCEL_ERR_ENGINE);
        CHECK_OK(tercel_backend_select(backend));
        CHECK(same ? blobs_equal(&streamed, &whole) : streamed.len == 0);
        CHECK_EQUAL(source.next - round, !is_deterministic(scheme));
    }
}

static void a_stream_ends_once(void) {
    const key_pair *keys = fixed_keys(TERCEL_FN_DSA_PRE1_512, 0);
    const tercel_options options = {.form = TERCEL_FORM_PADDED, .input = TERCEL_INPUT_SHA_256};
    counting_source source;
    tercel_sign_stream signing = {0};
    tercel_verify_stream verifying = {0};
    CHECK_EQUAL(tercel_sign_update(&signing, NULL, 0), TERCEL_ERR_STREAM);
    CHECK_EQUAL(tercel_verify_finish(&verifying, work, sizeof work), TERCEL_ERR_STREAM);
    for (size_t len = 32; len <= 33; len++) {
        const tercel_result wanted = len == 32 ? TERCEL_OK : TERCEL_ERR_DIGEST_LENGTH;
        CHECK_OK(
            tercel_sign_start(&signing, &keys->private_key, &options, start_source(&source, 0)));
        CHECK_OK(tercel_sign_update(&signing, message.bytes, len));
        CHECK_EQUAL(
            tercel_sign_finish(whole.bytes, 665, &streamed.len, &signing, work, sizeof work),
            TERCEL_ERR_OUTPUT_SIZE);
        CHECK_EQUAL(finish(len == 32 ? &whole : &streamed, &signing), wanted);
        CHECK(all_bytes_are(&signing, sizeof signing, 0));
        CHECK_EQUAL(finish(&streamed, &signing), TERCEL_ERR_STREAM);

        CHECK_OK(
            tercel_verify_start(&verifying, whole.bytes, whole.len, &keys->public_key, &options));
        CHECK_OK(tercel_verify_update(&verifying, message.bytes, len));
        CHECK_EQUAL(tercel_verify_finish(&verifying, work, 64), TERCEL_ERR_WORK_SIZE);
        CHECK_EQUAL(tercel_verify_finish(&verifying, work, sizeof work), wanted);
        CHECK_EQUAL(tercel_verify_finish(&verifying, work, sizeof work), TERCEL_ERR_STREAM);
    }
}

/* Every byte is covered, and a refused stream is wiped. */
static void a_damaged_stream_is_refused(void) {
    FOR_EACH_SCHEME(scheme) {
        const tercel_options options = usual_options(scheme);
        counting_source source;
        tercel_sign_stream sound, damaged;
        CHECK_OK(tercel_sign_start(&sound, &fixed_keys(scheme, 0)->prepared_private_key, &options,
                                   start_source(&source, 0)));
        CHECK_OK(tercel_sign_update(&sound, message.bytes, 6));
        /* From the end, so that without a seal this fails before it follows a damaged pointer. */
        for (size_t done = 0; done < 8 * sizeof sound; done += effort(29, 1, 1)) {
            const size_t bit = 8 * sizeof sound - 1 - done;
            damaged = sound;
            ((uint8_t *)&damaged)[bit / 8] ^= (uint8_t)(1 << bit % 8);
            const tercel_result result =
                bit % 2 ? finish(&streamed, &damaged) : tercel_sign_update(&damaged, NULL, 0);
            const bool refused =
                result == TERCEL_ERR_STREAM ||
                (result == TERCEL_ERR_FAULT && all_bytes_are(&damaged, sizeof damaged, 0));
            CHECK(refused);
            if (!refused) {
                return;
            }
        }
        CHECK_OK(finish(&streamed, &sound));
    }
}

static void a_stream_is_bound_to_its_key(void) {
    static key_pair reused;
    FOR_EACH_SCHEME(scheme) {
        const tercel_options options = usual_options(scheme);
        counting_source source;
        tercel_sign_stream streams[2], copy;
        reused.sk = fixed_keys(scheme, 0)->sk;
        complete_key_pair(&reused, scheme);
        start_source(&source, 0);
        CHECK_OK(tercel_sign_start(streams, &reused.private_key, &options, &source.random));
        CHECK_OK(
            tercel_sign_start(streams + 1, &reused.prepared_private_key, &options, &source.random));
        /* Another key takes the memory, and then the first one again. */
        for (size_t which = 2; which-- > 0;) {
            reused.sk = fixed_keys(scheme, which)->sk;
            complete_key_pair(&reused, scheme);
            for (size_t i = 0; i < 2; i++) {
                copy = streams[i];
                CHECK_EQUAL(finish(&streamed, &copy), which ? TERCEL_ERR_KEY_CHANGED : TERCEL_OK);
                CHECK(all_bytes_are(&copy, sizeof copy, 0));
            }
        }
    }
}

/* With the ct form, verification leaves nothing of the message in its work memory or its stream. */
static void a_secret_message_leaves_no_trace(void) {
    const key_pair *keys = fixed_keys(TERCEL_FALCON_512, 0);
    const tercel_options options = {.form = TERCEL_FORM_CT}, any = {.form = TERCEL_FORM_ANY};
    const size_t len = TERCEL_VERIFY_BATCH_WORK_BYTES(TERCEL_FALCON_512);
    random_message(&message, 100);
    CHECK_OK(sign_with(&whole, &keys->private_key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK));
    memset(work, 0, len);
    CHECK_OK(verify_with(&whole, &keys->public_key, &message, &any));
    CHECK(all_bytes_are(work, len, 0));

    tercel_verify_item items[3];
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        items[i] = (tercel_verify_item){whole.bytes, whole.len, &keys->public_key, message.bytes,
                                        message.len, &options,  TERCEL_OK};
    }
    CHECK_OK(tercel_verify_batch(items, COUNT_OF(items), work, len));
    CHECK(all_bytes_are(work, len, 0));

    tercel_verify_stream stream = {0};
    CHECK_OK(tercel_verify_start(&stream, whole.bytes, whole.len, &keys->public_key, &options));
    CHECK_OK(tercel_verify_update(&stream, message.bytes, message.len));
    CHECK_OK(tercel_verify_finish(&stream, work, len));
    CHECK(all_bytes_are(work, len, 0) && all_bytes_are(stream.opaque + 10, sizeof stream - 80, 0));
}

/* With one value from the random source, another key, form or generator gets another nonce. */
static void nonces_are_never_shared(void) {
    static uint8_t nonces[20][TERCEL_NONCE_BYTES];
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        const tercel_scheme scheme = all_schemes[i / 2 * 2];
        FOR_EACH_FORM(form, scheme) {
            for (uint32_t flags = 0;
                 flags <= (tercel_signing_of(tercel_params_of(scheme))->flags & ~ENGINE_FLAGS);
                 flags++) {
                const key_pair *keys = fixed_keys(scheme, i % 2);
                CHECK_OK(sign_with(&whole, &keys->prepared_private_key, &message,
                                   &(tercel_options){.form = form, .flags = flags}, 7,
                                   TERCEL_SIZE_SIGN_PREPARED_WORK));
                CHECK_OK(verify_with(&whole, &keys->public_key, &message,
                                     &(tercel_options){.form = form}));
                for (size_t k = 0; k < count; k++) {
                    CHECK(memcmp(nonces[k], whole.bytes + 1, TERCEL_NONCE_BYTES) != 0);
                }
                memcpy(nonces[count++], whole.bytes + 1, TERCEL_NONCE_BYTES);
            }
        }
    }
    CHECK_EQUAL(count, 10);
}

static void the_systems_randomness_gives_fresh_nonces(void) {
    const key_pair *keys = fixed_keys(TERCEL_FALCON_512, 0);
    const tercel_options options = usual_options(TERCEL_FALCON_512);
    for (size_t i = 0; i < 2; i++) {
        streamed = whole;
        CHECK_OK(tercel_sign(whole.bytes, sizeof whole.bytes, &whole.len,
                             &keys->prepared_private_key, NULL, 0, &options, NULL, work,
                             sizeof work));
    }
    CHECK(memcmp(whole.bytes + 1, streamed.bytes + 1, TERCEL_NONCE_BYTES) != 0);
}

static void xof(uint8_t *out, size_t out_len, const uint8_t *in, size_t len) {
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    tercel_shake_absorb(tercel_backend_in_use(), &sponge, in, len);
    tercel_shake_pad(tercel_backend_in_use(), &sponge);
    tercel_shake_squeeze(tercel_backend_in_use(), &sponge, out, out_len);
}

/* The sampler's seed covers the hashed point, so a cloned source does not correlate two messages.
 */
static void falcon_randomness_follows_its_definition(void) {
    static uint8_t input[16 + 1281 + 1 + 48] = "Tercel Falcon 1";
    const key_pair *keys = fixed_keys(TERCEL_FALCON_512, 0);
    const tercel_options options = {.form = TERCEL_FORM_PADDED, .flags = TERCEL_FLAG_REFERENCE};
    uint8_t derived[40 + 48 + 64], hashed[40 + 3] = {[40] = 'a', 'b', 'c'}, uniform[256];
    counting_source source;
    memcpy(input + 16, keys->sk.bytes, 1281);
    input[16 + 1281] = (uint8_t)options.form;
    start_source(&source, 5)->fill(&source, input + sizeof input - 48, 48);
    xof(derived, 40 + 48, input, sizeof input);
    memcpy(hashed, derived, 40);
    xof(uniform, sizeof uniform, hashed, sizeof hashed);
    for (size_t i = 0, at = 40 + 48; at < sizeof derived; i += 2) {
        const int value = uniform[i] << 8 | uniform[i + 1];
        if (value < UNIFORM_LIMIT) {
            derived[at++] = (uint8_t)(value % Q);
            derived[at++] = (uint8_t)(value % Q >> 8);
        }
    }
    message = (blob){3, "abc"};
    CHECK_OK(sign_with(&whole, &keys->private_key, &message, &options, 5, TERCEL_SIZE_SIGN_WORK));
    CHECK_OK(tercel_hazmat_sign(streamed.bytes, sizeof streamed.bytes, &streamed.len,
                                &keys->private_key, message.bytes, message.len, &options, derived,
                                40, derived + 40, 48 + 64, work, sizeof work));
    CHECK(blobs_equal(&streamed, &whole));
}

/* The nonce is the start of XOF(seed || 0) by default, and of XOF(seed || 0 || 0) in parallel. */
static void fn_dsa_nonces_follow_their_definition(void) {
    const key_pair *keys = fixed_keys(TERCEL_FN_DSA_PRE1_512, 0);
    uint8_t input[40 + TERCEL_MU_BYTES + 40] = {0};
    counting_source source;
    message.len = TERCEL_MU_BYTES;
    for (uint32_t flags = 0; flags < 2; flags++) {
        xof(input, 40, keys->sk.bytes + 1, 768);
        memcpy(input + 40, message.bytes, TERCEL_MU_BYTES);
        start_source(&source, 5)->fill(&source, input + 40 + TERCEL_MU_BYTES, 40);
        xof(input, 40, input, sizeof input);
        input[40] = input[41] = 0;
        xof(input, 40, input, 41 + flags);
        CHECK_OK(sign_with(&whole, &keys->private_key, &message,
                           &(tercel_options){TERCEL_FORM_PADDED, TERCEL_INPUT_MU, NULL, 0, flags},
                           5, TERCEL_SIZE_SIGN_LOW_MEMORY_WORK));
        CHECK(memcmp(whole.bytes + 1, input, TERCEL_NONCE_BYTES) == 0);
    }
}

#ifdef TERCEL_OBSERVED
static size_t refusals, attempts;

/* Refuses the first `refusals` attempts of every run of refusals + 1. */
static void refuse_attempts(tercel_event event, void *data, size_t len) {
    (void)len;
    if (event == TERCEL_EVENT_ACCEPT && attempts++ % (refusals + 1) < refusals) {
        *(bool *)data = false;
    }
}

static void retries_are_valid_in_every_memory_mode(void) {
    static blob previous;
    observer = refuse_attempts;
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const bool new_nonce = tercel_params_of(scheme)->key_hash_len > 0;
        FOR_EACH_FORM(form, scheme) {
            const tercel_options options = {.form = form};
            for (refusals = 0; refusals < effort(2, 4, 8); refusals++) {
                attempts = 0;
                CHECK_OK(sign_with(&whole, &keys->prepared_private_key, &message, &options, 9,
                                   TERCEL_SIZE_SIGN_PREPARED_WORK));
                CHECK_OK(verify_with(&whole, &keys->public_key, &message, &options));
                attempts = 0;
                CHECK_OK(sign_with(&streamed, &keys->private_key, &message, &options, 9,
                                   TERCEL_SIZE_SIGN_WORK + (tercel_size_kind)(refusals % 2)));
                CHECK(blobs_equal(&streamed, &whole) && !blobs_equal(&whole, &previous));
                const size_t head = 1 + nonce_len_of(tercel_params_of(scheme));
                CHECK(refusals == 0 ||
                      (memcmp(whole.bytes, previous.bytes, head) != 0) == new_nonce);
                previous = whole;
            }
        }
    }
}

static void damage_first_attempt(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_LATTICE && attempts++ == 0) {
        random_bytes(data, len);
    }
}

/* A retry would sign the point again, and the first attempt may have been seen. */
static void a_fault_is_not_retried(void) {
    observer = damage_first_attempt;
    for (size_t i = 0; i < 4; i++) {
        const tercel_options options = usual_options(all_schemes[i]);
        attempts = 0;
        CHECK_EQUAL(sign_with(&whole, &fixed_keys(all_schemes[i], 0)->prepared_private_key,
                              &message, &options, 0, TERCEL_SIZE_SIGN_PREPARED_WORK),
                    TERCEL_ERR_FAULT);
        CHECK_EQUAL(attempts, 1);
    }
}

static void attempts_are_bounded(void) {
    const key_pair *keys = fixed_keys(TERCEL_FALCON_512, 0);
    observer = refuse_attempts;
    refusals = 1000;
    attempts = 0;
    CHECK_EQUAL(sign_with(&whole, &keys->prepared_private_key, &message,
                          &(tercel_options){.form = TERCEL_FORM_PADDED}, 0,
                          TERCEL_SIZE_SIGN_PREPARED_WORK),
                TERCEL_ERR_KEY_INVALID);
    CHECK_EQUAL(attempts, 27);
}

#endif

const test_case signing_tests[] = {
    TEST(streams_equal_whole_messages),
    TEST(a_stream_ends_once),
    TEST(a_damaged_stream_is_refused),
    TEST(a_stream_is_bound_to_its_key),
    TEST(a_secret_message_leaves_no_trace),
    TEST(nonces_are_never_shared),
    TEST(the_systems_randomness_gives_fresh_nonces),
    TEST(falcon_randomness_follows_its_definition),
    TEST(fn_dsa_nonces_follow_their_definition),
#ifdef TERCEL_OBSERVED
    TEST(retries_are_valid_in_every_memory_mode),
    TEST(a_fault_is_not_retried),
    TEST(attempts_are_bounded),
#endif
    END_OF_TESTS,
};
