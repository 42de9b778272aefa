/* A batch gives each item what the single call gives it, whatever the other items are. */
#include "fixtures.h"

#define MAX_ITEMS (3 * MAX_WAYS + 1)
#define NOWHERE SIZE_MAX

typedef struct {
    blob message, signature, own_key;
    tercel_options options;
    tercel_private_key private_key;
    tercel_public_key public_key;
} item_data;

static item_data data[MAX_ITEMS];
static tercel_sign_item sign_items[MAX_ITEMS];
static tercel_verify_item verify_items[MAX_ITEMS];

static size_t lane_width(void) { return tercel_backend_in_use()->keccak_ways; }

/* Neighbours share their work only within one engine. */
static uint32_t random_engine(tercel_scheme scheme) {
    uint32_t chosen = 0;
    size_t seen = 0;
    FOR_EACH_ENGINE(engine, scheme) { chosen = random_below(++seen) == 0 ? engine : chosen; }
    return chosen;
}

/* Any key, encoded or prepared, with any length and options. Scheme 0 mixes the schemes. */
static void make_item(size_t i, tercel_scheme scheme) {
    item_data *d = &data[i];
    scheme = scheme != 0 ? scheme : all_schemes[random_below(SCHEME_COUNT)];
    const key_pair *keys = fixed_keys(scheme, random_below(2));
    d->private_key = random_below(3) ? keys->prepared_private_key : keys->private_key;
    d->public_key = random_below(2) ? keys->prepared_public_key : keys->public_key;
    random_message(&d->message, random_below(4) ? 200 : 1500);
    do {
        d->options = (tercel_options){.form = 1 + (tercel_form)random_below(3)};
    } while (tercel_signature_size(scheme, d->options.form) == 0);
    if (tercel_params_of(scheme)->key_hash_len > 0) {
        const size_t kind = random_below(6);
        d->options.flags = random_below(4) == 0 ? TERCEL_FLAG_PARALLEL_GENERATOR : 0;
        d->options.input = kind == 0 ? TERCEL_INPUT_MU : kind == 1 ? TERCEL_INPUT_SHA_512 : 0;
        d->options.context = keys->pk.bytes;
        d->options.context_len = kind == 0 ? 0 : random_below(256);
        d->message.len = kind < 2 ? 64 : d->message.len;
    }
    sign_items[i] = (tercel_sign_item){d->signature.bytes,
                                       2048,
                                       &d->private_key,
                                       d->message.bytes,
                                       d->message.len,
                                       &d->options,
                                       99,
                                       99};
}

/* Breaks an item, so that it fails before it draws randomness, or only when its key is decoded. */
static void spoil_signing(size_t i) {
    item_data *d = &data[i];
    switch (random_below(4)) {
    case 0: sign_items[i].key = NULL; break;
    case 1: sign_items[i].signature_capacity = 100; break;
    default:
        d->own_key = fixed_keys(d->private_key.scheme, 0)->sk;
        d->own_key.bytes[1000] ^= 2;
        d->private_key =
            (tercel_private_key){d->private_key.scheme, d->own_key.bytes, d->own_key.len, 0};
    }
}

static void spoil_verification(size_t i) {
    item_data *d = &data[i];
    switch (random_below(5)) {
    case 0: verify_items[i].signature_len--; break;
    case 1: d->signature.bytes[1] ^= 1; break;
    case 2: memset(d->signature.bytes + 100, 0, 8), d->signature.bytes[108] = 0x80; break;
    case 3: verify_items[i].key = NULL; break;
    default:
        d->own_key = fixed_keys(d->public_key.scheme, 0)->pk;
        memset(d->own_key.bytes + 100, 0xFF, 4);
        d->public_key =
            (tercel_public_key){d->public_key.scheme, d->own_key.bytes, d->own_key.len, 0};
    }
}

/* A wrong last bit in a centre rarely changes a signature. With hooks, this sums a hash of each
 * sampler input and output, in whatever order they come. */
static uint64_t sample_digest;

#ifdef TERCEL_OBSERVED
static size_t attempts_until_refusal, polynomials_declassified;
static size_t exact_trials, windows;
static uint64_t first_chance,
    first_uniform; /* of a call; the second replaces the real one if set */
static unsigned tie_level;

static void watch_signing(tercel_event event, void *seen, size_t len) {
    if (event == TERCEL_EVENT_EXACT_TRIAL && exact_trials++ == 0) {
        memcpy(&first_chance, seen, len);
    }
    polynomials_declassified += event == TERCEL_EVENT_DECLASSIFY && len == 512 * sizeof(int16_t);
    if (event == TERCEL_EVENT_ACCEPT && attempts_until_refusal-- == 0) {
        *(bool *)seen = false;
    } else if (event == TERCEL_EVENT_SAMPLE) {
        const tercel_sample_record *record = seen;
        uint64_t hash = (record->centre * 0x9E3779B97F4A7C15U) ^ record->inverse_sigma;
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U + (uint32_t)record->result;
        sample_digest += hash;
    } else if (event == TERCEL_EVENT_FIXED_SAMPLE) {
        const tercel_fixed_sample_record *record = seen;
        sample_digest +=
            (record->fraction ^ record->inverse_sigma) * (uint64_t)(2 * record->offset + 1);
    } else if (event == TERCEL_EVENT_GENERATED) {
        make_ties_common(seen, len, tie_level);
        if (windows++ == 0 && first_uniform != 0) {
            store_le64((uint8_t *)seen + DRAW_BYTES, reverse_bytes(first_uniform));
        }
    }
}
#define REFUSE_ATTEMPT(number) \
    (observer = watch_signing, windows = 0, attempts_until_refusal = (number))
#else
#define REFUSE_ATTEMPT(number) ((void)(number))
#endif

/* Returns how many items were signed. */
static size_t compare_signing(size_t count, size_t refused_attempt, uint64_t failing_request) {
    static blob single;
    counting_source source;
    const tercel_random *random = start_source(&source, 0);
    tercel_result first_error = TERCEL_OK;
    size_t signed_count = 0;
    source.fail_at = failing_request;
    sample_digest = 0;
    REFUSE_ATTEMPT(refused_attempt);
    memset(work, 0, sizeof work);
    const tercel_result overall = tercel_sign_batch(sign_items, count, random, work, sizeof work);
    CHECK(all_bytes_are(work, sizeof work, 0));

    const uint64_t batch_digest = sample_digest;
    sample_digest = 0;
    source.next = 0;
    REFUSE_ATTEMPT(refused_attempt);
    for (size_t i = 0; i < count; i++) {
        const tercel_sign_item *item = &sign_items[i];
        CHECK_EQUAL(item->result, tercel_sign(single.bytes, item->signature_capacity, &single.len,
                                              item->key, item->message, item->message_len,
                                              item->options, random, work, sizeof work));
        data[i].signature.len = item->signature_len;
        CHECK(blobs_equal(&single, &data[i].signature));
        first_error = first_error == TERCEL_OK ? item->result : first_error;
        signed_count += item->result == TERCEL_OK;
    }
    CHECK_EQUAL(overall, first_error);
    CHECK(sample_digest == batch_digest);
    return signed_count;
}

static void compare_verification(size_t count, size_t spoiled) {
    tercel_result first_error = TERCEL_OK;
    for (size_t i = 0; i < count; i++) {
        item_data *d = &data[i];
        d->options.flags = 0;
        verify_items[i] = (tercel_verify_item){d->signature.bytes,
                                               d->signature.len,
                                               &d->public_key,
                                               d->message.bytes,
                                               d->message.len,
                                               &d->options,
                                               99};
    }
    if (spoiled < count) {
        spoil_verification(spoiled);
    }
    const tercel_result overall =
        tercel_verify_batch(verify_items, count, work, TERCEL_VERIFY_BATCH_WORK_BYTES(LARGEST));
    for (size_t i = 0; i < count; i++) {
        const tercel_verify_item *item = &verify_items[i];
        CHECK_EQUAL(item->result,
                    tercel_verify(item->signature, item->signature_len, item->key, item->message,
                                  item->message_len, item->options, work, sizeof work));
        CHECK_EQUAL(item->result == TERCEL_OK, i != spoiled && sign_items[i].result == TERCEL_OK);
        first_error = first_error == TERCEL_OK ? item->result : first_error;
    }
    CHECK_EQUAL(overall, first_error);
}

static void make_items(size_t count, tercel_scheme scheme) {
    for (size_t i = 0; i < count; i++) {
        make_item(i, scheme);
    }
}

static void every_count(void) {
    const size_t most = 3 * lane_width();
    for (size_t s = effort(SCHEME_COUNT - 3, 0, 0); s <= effort(2, SCHEME_COUNT, SCHEME_COUNT);
         s++) {
        for (size_t count = effort(most / 3 + 1, 0, 0); count <= effort(most / 3 + 1, most, most);
             count++) {
            make_items(count, s < SCHEME_COUNT ? all_schemes[s] : 0);
            CHECK_EQUAL(compare_signing(count, NOWHERE, NOWHERE), count);
            compare_verification(count, NOWHERE);
        }
    }
}

static void a_bad_item_in_every_position(void) {
    const size_t count = lane_width() + 2;
    for (size_t round = 0; round < effort(1, SCHEME_COUNT * count, 100 * count); round++) {
        const tercel_scheme scheme = all_schemes[round / count % SCHEME_COUNT];
        make_items(count, scheme);
        spoil_signing(round % count);
        CHECK_EQUAL(compare_signing(count, NOWHERE, NOWHERE), count - 1);
        make_items(count, scheme);
        const size_t signed_count = compare_signing(count, NOWHERE, round % count);
        CHECK_EQUAL(signed_count, count - (!is_deterministic(scheme)));
        compare_verification(count, (round + 1) % count);
    }
}

/* Neighbours with prepared keys sample together, a lane each, from one tree or from several. */
static void prepared_keys_in_every_lane(void) {
    for (size_t round = 0; round < effort(1, 3, 300) * lane_width(); round += effort(8, 1, 1)) {
        const size_t count = lane_width() - round % lane_width(),
                     variant = round / lane_width() % 3;
        const tercel_scheme scheme = all_schemes[round % SCHEME_COUNT];
        FOR_EACH_ENGINE(engine, scheme) {
            make_items(count, scheme);
            for (size_t i = 0; i < count; i++) {
                data[i].private_key = *fixed_key_for(scheme, variant == 0 ? 0 : i % 2, engine);
                data[i].options.flags |= variant == 2 && i % 3 == 1 ? TERCEL_FLAG_PLAIN_SAMPLER : 0;
            }
            CHECK_EQUAL(compare_signing(count, NOWHERE, NOWHERE), count);
        }
    }
}

/* Gives item i a copy of encoded key i mod `keys`. To the library, each copy is another key. */
static void use_encoded_keys(size_t count, tercel_scheme scheme, size_t keys) {
    make_items(count, scheme);
    for (size_t i = 0; i < count; i++) {
        data[i].own_key = fixed_keys(scheme, i % 2)->sk;
        const blob *key = &data[i % keys].own_key;
        data[i].private_key = (tercel_private_key){scheme, key->bytes, key->len, false};
        data[i].public_key = fixed_keys(scheme, i % keys % 2)->public_key;
    }
}

/* The work memory holds every expanded key at n = 512, and only some at 1024. */
static void encoded_keys_in_every_lane(void) {
    const size_t count = lane_width() + 1, key_counts[] = {count, 1, 3};
    for (size_t round = 0; round < effort(2, 15, 600); round++) {
        const tercel_scheme scheme = all_schemes[round % SCHEME_COUNT];
        use_encoded_keys(count, scheme, key_counts[(round + round / SCHEME_COUNT) % 3]);
        const uint32_t engine = random_engine(scheme);
        for (size_t i = 0; i < count; i++) {
            data[i].options.flags |= random_below(6) != 0 ? engine : random_engine(scheme);
        }
        CHECK_EQUAL(compare_signing(count, NOWHERE, NOWHERE), count);
        compare_verification(count, NOWHERE);
    }
}

#ifdef TERCEL_OBSERVED
/* Drifts, doubts and overflows, which chance all but never brings, in each lane and beside others
 * that have none. The samples are then too wide, so most of these signatures are faults. */
static void rare_trials_in_every_lane(void) {
    for (size_t round = 0; round < effort(2, 12, 2400); round++) {
        const tercel_scheme scheme = all_schemes[round % 4];
        const uint32_t engine = round % 3 != 0 ? TERCEL_FLAG_REFERENCE : TERCEL_FLAG_FIXED_POINT;
        make_items(lane_width(), scheme);
        for (size_t i = 0; i < lane_width(); i++) {
            data[i].private_key = *fixed_key_for(scheme, i % 2, engine);
        }
        tie_level = 32 + (unsigned)random_below(48);
        compare_signing(lane_width(), NOWHERE, NOWHERE);
        tie_level = 0;
        CHECK(sample_digest != 0);
    }
}

/* A trial that needs its exact probability shows in timing, so it must be rare. */
static void no_lane_is_in_doubt(void) {
    for (size_t round = 0; SIZE_MAX > UINT32_MAX && round < 4; round++) {
        const tercel_scheme scheme = all_schemes[round / 2 * 2];
        make_items(lane_width(), scheme);
        for (size_t i = 0; i < lane_width(); i++) {
            data[i].private_key = *fixed_key_for(
                scheme, 0, round % 2 ? TERCEL_FLAG_REFERENCE : TERCEL_FLAG_FIXED_POINT);
        }
        exact_trials = 0;
        CHECK_EQUAL(compare_signing(lane_width(), NOWHERE, NOWHERE), lane_width());
        CHECK_EQUAL(exact_trials, 0);
    }
}

/* The first trial's uniform value is at every distance from its exact probability. */
static void a_close_verdict_in_a_lane(void) {
    for (size_t round = 0; round < effort(2, 4, 400); round++) {
        const size_t count = min_size(lane_width(), 3);
        make_items(count, TERCEL_FALCON_512);
        for (size_t i = 0; i < count; i++) {
            data[i].private_key = *fixed_key_for(
                TERCEL_FALCON_512, 0, round % 2 ? TERCEL_FLAG_REFERENCE : TERCEL_FLAG_FIXED_POINT);
        }
        data->options.flags = TERCEL_FLAG_PLAIN_SAMPLER;
        exact_trials = 0;
        compare_signing(1, NOWHERE, NOWHERE);
        data->options.flags = 0;
        const uint64_t chance = first_chance;
        for (size_t step = 0; step < 96; step += effort(7, 1, 1)) {
            first_uniform =
                step % 2 ? chance + (1ULL << step / 2) - 1 : chance - (1ULL << step / 2);
            CHECK_EQUAL(compare_signing(count, NOWHERE, NOWHERE), count);
        }
        first_uniform = 0;
    }
}

/* Loading a key declassifies h. */
static void a_group_loads_each_encoded_key_once(void) {
    const size_t count = lane_width();
    size_t without_loads = 0;
    for (size_t keys = 0; keys <= min_size(count, effort(1, 3, MAX_WAYS)); keys++) {
        counting_source source;
        use_encoded_keys(count, TERCEL_FALCON_512, keys + (keys == 0));
        for (size_t i = 0; i < count; i++) {
            data[i].options.form = TERCEL_FORM_COMPRESSED;
            sign_items[i].key = keys > 0 ? &data[i].private_key
                                         : &fixed_keys(TERCEL_FALCON_512, 0)->prepared_private_key;
        }
        REFUSE_ATTEMPT(NOWHERE);
        polynomials_declassified = 0;
        CHECK_OK(tercel_sign_batch(sign_items, count, start_source(&source, 0), work, sizeof work));
        without_loads = keys == 0 ? polynomials_declassified : without_loads;
        CHECK_EQUAL(polynomials_declassified - without_loads, keys);
    }
}

/* Deterministic signing makes its attempts in another order alone, and a refusal of just one of
 * its two passes is a fault; its retries are tested with the other signing tests. */
static void a_retry_in_every_position(void) {
    const size_t count = lane_width() + 1;
    for (size_t round = 0; round < effort(1, 4 * count, 100 * count); round++) {
        make_items(count, all_schemes[round / count % 4]);
        CHECK_EQUAL(compare_signing(count, round % count, NOWHERE), count);
        compare_verification(count, NOWHERE);
    }
}
#endif

static void every_item_is_held_to_its_form(void) {
    const tercel_options padded = {.form = TERCEL_FORM_PADDED};
    make_items(3, TERCEL_FALCON_512);
    for (size_t i = 0; i < 3; i++) {
        data[i].options.form = TERCEL_FORM_CT;
    }
    compare_signing(3, NOWHERE, NOWHERE);
    compare_verification(3, NOWHERE);
    verify_items[2].options = &padded;
    CHECK_EQUAL(tercel_verify_batch(verify_items, 3, work, sizeof work), TERCEL_ERR_SIGNATURE_FORM);
    CHECK(verify_items[1].result == TERCEL_OK && verify_items[2].result != TERCEL_OK);
}

static void work_memory_is_checked_for_each_item(void) {
    CHECK_OK(tercel_sign_batch(NULL, 0, NULL, NULL, 0));
    CHECK_OK(tercel_verify_batch(NULL, 0, NULL, 0));
    CHECK_EQUAL(tercel_sign_batch(NULL, 1, NULL, work, sizeof work), TERCEL_ERR_ARGUMENT);
    counting_source source;
    const size_t len = TERCEL_SIGN_BATCH_WORK_BYTES(TERCEL_FALCON_512);
    make_items(MAX_WAYS + 1, TERCEL_FN_DSA_PRE1_512);
    make_item(0, LARGEST);
    for (size_t i = 1; i <= MAX_WAYS; i++) {
        data[i].private_key = fixed_keys(TERCEL_FN_DSA_PRE1_512, 0)->private_key;
    }
    memset(work + len, 0xA5, 65536);
    CHECK_EQUAL(tercel_sign_batch(sign_items, MAX_WAYS + 1, start_source(&source, 0), work, len),
                TERCEL_ERR_WORK_SIZE);
    CHECK(sign_items[0].signature_len == 0 && sign_items[MAX_WAYS].result == TERCEL_OK);
    CHECK(all_bytes_are(work + len, 65536, 0xA5));
}

const test_case batches_tests[] = {
    TEST(every_count),
    TEST(a_bad_item_in_every_position),
    TEST(prepared_keys_in_every_lane),
    TEST(encoded_keys_in_every_lane),
#ifdef TERCEL_OBSERVED
    TEST(no_lane_is_in_doubt),
    TEST(a_close_verdict_in_a_lane),
    TEST(rare_trials_in_every_lane),
    TEST(a_group_loads_each_encoded_key_once),
    TEST(a_retry_in_every_position),
#endif
    TEST(every_item_is_held_to_its_form),
    TEST(work_memory_is_checked_for_each_item),
    END_OF_TESTS,
};
