/* HAWK's tests, as a program of their own on the unit tests' harness. */
#define OTHER_SUITES(X) X(hawk)
#include "../../tests/unit/main.c" /* NOLINT(bugprone-suspicious-include) */

#include "../../tests/unit/digests.h"
#include "../../tests/unit/vector_file.h"
#include "encoding.h"

#define RECORDS 20
#define MOST_TRIES 1000

static blob private_key, public_key, signature;
static drbg generator;

static void draw_from_generator(uint8_t *out, size_t len) { drbg_request(&generator, out, len); }

static bool accepts(const hawk_parameters *set, const blob *message) {
    return hawk_verify(set, signature.bytes, signature.len, public_key.bytes, message->bytes,
                       message->len);
}

static void make_signature(const hawk_parameters *set, const blob *message, hawk_random *random) {
    signature.len = set->signature_len;
    hawk_sign(set, signature.bytes, private_key.bytes, message->bytes, message->len, random);
}

/* Flips single bits, about `count` of them spread over the whole of `part`. */
static void expect_flips_refused(const hawk_parameters *set, const blob *message, blob *part,
                                 size_t count) {
    const size_t stride = 8 * part->len / count + 1;
    for (size_t bit = random_below(stride); bit < 8 * part->len; bit += stride) {
        part->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        CHECK(!accepts(set, message));
        part->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

/* The reference draws key seeds until its solver keeps one. The record names that one. */
static void skip_to_key_seed(const hawk_parameters *set) {
    uint8_t seed[HAWK_MAX_SEED_BYTES];
    size_t tries = 0;
    do {
        draw_from_generator(seed, set->seed_len);
    } while (memcmp(seed, private_key.bytes, set->seed_len) != 0 && ++tries < MOST_TRIES);
    CHECK(tries < MOST_TRIES);
}

static void check_record(const hawk_parameters *set) {
    static blob seed, message, signed_message, derived_private, derived_public;
    CHECK(field(&seed, "seed") && field(&message, "msg") && field(&signed_message, "sm") &&
          field(&private_key, "sk") && field(&public_key, "pk"));

    derived_private.len = set->private_key_len;
    derived_public.len = set->public_key_len;
    CHECK(hawk_key_from_seed(set, derived_private.bytes, derived_public.bytes, private_key.bytes));
    CHECK(blobs_equal(&derived_private, &private_key) && blobs_equal(&derived_public, &public_key));

    drbg_start(&generator, seed.bytes);
    skip_to_key_seed(set);
    make_signature(set, &message, draw_from_generator);
    CHECK_EQUAL(signed_message.len, message.len + signature.len);
    CHECK(memcmp(signed_message.bytes + message.len, signature.bytes, signature.len) == 0);
    CHECK(accepts(set, &message));
    expect_flips_refused(set, &message, &signature, 4);
    expect_flips_refused(set, &message, &message, 2);
}

static void check_file(const char *name, unsigned logn) {
    if (!open_vectors(name, 0)) {
        return;
    }
    const size_t wanted = effort(2, RECORDS, RECORDS);
    size_t count = 0;
    while (count < wanted && next_record()) {
        if (text_field("count") != NULL) {
            check_record(hawk_parameters_for(logn));
            count++;
        }
    }
    CHECK_EQUAL(count, wanted);
}

static void known_answers(void) {
    check_file("hawk/PQCsignKAT_184.rsp", 9);
    check_file("hawk/PQCsignKAT_360.rsp", 10);
}

static size_t seeds_drawn;

/* Stops a key generator that would never end. */
static void draw_few_seeds(uint8_t *out, size_t len) {
    if (++seeds_drawn > MOST_TRIES) {
        printf("FAILED  no HAWK key after %d seeds\n", MOST_TRIES);
        exit(EXIT_FAILURE);
    }
    random_bytes(out, len);
}

static const hawk_parameters *fresh_key(unsigned logn) {
    const hawk_parameters *set = hawk_parameters_for(logn);
    public_key.len = set->public_key_len;
    seeds_drawn = 0;
    hawk_keygen(set, private_key.bytes, public_key.bytes, draw_few_seeds);
    return set;
}

static void fresh_keys_sign_and_changes_are_refused(void) {
    static blob message = {.len = 59};
    const size_t flips = effort(8, 100, 8 * sizeof message.bytes);
    for (unsigned round = 0; round < effort(2, 4, 20); round++) {
        const hawk_parameters *set = fresh_key(9 + round % 2);
        random_bytes(message.bytes, message.len);
        make_signature(set, &message, random_bytes);
        CHECK(accepts(set, &message));
        expect_flips_refused(set, &message, &signature, flips);
        expect_flips_refused(set, &message, &public_key, flips);
        expect_flips_refused(set, &message, &message, flips);
        signature.len = set->signature_len - 1;
        CHECK(!accepts(set, &message));
        signature.len = set->signature_len + 1;
        CHECK(!accepts(set, &message));
    }
}

/* No known answer needs a second attempt. With a bound below the mean of 6691, most do. */
static void the_signer_retries_until_it_is_short(void) {
    static const blob message = {.len = 1};
    hawk_parameters strict = *fresh_key(9);
    strict.longest_signature = 6400;
    for (size_t round = 0; round < effort(2, 10, 100); round++) {
        make_signature(&strict, &message, random_bytes);
        CHECK(accepts(&strict, &message));
    }
}

static void rice_codes_hold_their_range_and_no_more(void) {
    static const uint8_t salt[HAWK_MAX_SEED_BYTES];
    int32_t s1[HAWK_MAX_N] = {0}, decoded[HAWK_MAX_N] = {0};
    const hawk_parameters *set = hawk_parameters_for(9);
    for (int32_t value = -513; value <= 512; value++) {
        s1[set->n - 1] = value;
        const bool fits = hawk_encode_signature(set, signature.bytes, salt, s1);
        CHECK_EQUAL(fits, value >= -512 && value < 512);
        CHECK(!fits || (hawk_decode_signature(set, decoded, signature.bytes) &&
                        memcmp(decoded, s1, sizeof s1) == 0));
    }
    for (size_t i = 0; i < set->n; i++) {
        s1[i] = 64;
    }
    CHECK(!hawk_encode_signature(set, signature.bytes, salt, s1));
    memset(signature.bytes, 0, set->signature_len);
    CHECK(!hawk_decode_signature(set, decoded, signature.bytes));
}

const test_case hawk_tests[] = {
    TEST(known_answers),
    TEST(fresh_keys_sign_and_changes_are_refused),
    TEST(the_signer_retries_until_it_is_short),
    TEST(rice_codes_hold_their_range_and_no_more),
    END_OF_TESTS,
};
