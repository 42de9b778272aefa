/* Verification gives the result of the plain verifier in tests/reference, whichever way it runs. */
#include "verdicts.h"

#include "plain_signer.h"

#define MAX_ITEMS (MAX_WAYS + 3)

typedef struct {
    blob signature, key_bytes, message;
    _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PUBLIC_KEY_BYTES(LARGEST)];
    tercel_public_key key;
    tercel_options options;
    tercel_result wanted;
} verification;

static verification cases[MAX_ITEMS];

static tercel_result plain_result(const verification *v) {
    static const tercel_result results[] = {
        [REF_VALID] = TERCEL_OK,
        [REF_INVALID] = TERCEL_ERR_SIGNATURE_INVALID,
        [REF_KEY_MALFORMED] = TERCEL_ERR_KEY_MALFORMED,
        [REF_SIGNATURE_MALFORMED] = TERCEL_ERR_SIGNATURE_MALFORMED,
    };
    ref_message described = describe_message(&v->message, &v->options);
    ref_verdict verdict = REF_SIGNATURE_MALFORMED;
    for (int form = REF_COMPRESSED; form <= REF_CT && verdict == REF_SIGNATURE_MALFORMED; form++) {
        described.form = (ref_form)form;
        verdict = ref_judge(describe_scheme(v->key.scheme), v->key_bytes.bytes, v->key_bytes.len,
                            v->signature.bytes, v->signature.len, &described);
    }
    return results[verdict];
}

static void settle(verification *v, tercel_scheme scheme, bool prepare) {
    const tercel_public_key encoded = {scheme, v->key_bytes.bytes, v->key_bytes.len, false};
    v->key = encoded;
    v->options.form = TERCEL_FORM_ANY;
    v->wanted = plain_result(v);
    if (prepare && v->wanted != TERCEL_ERR_KEY_MALFORMED) {
        CHECK_OK(tercel_prepare_public_key(&v->key, v->memory, sizeof v->memory, &encoded));
    }
}

static void compare_results(size_t count) {
    const size_t len = TERCEL_VERIFY_BATCH_WORK_BYTES(cases[0].key.scheme);
    tercel_verify_item items[MAX_ITEMS];
    bool all_valid = true;
    random_bytes(work + len / 8, 1);
    memset(work, work[len / 8], len + 256);
    for (size_t i = 0; i < count; i++) {
        const verification *v = &cases[i];
        items[i] =
            (tercel_verify_item){v->signature.bytes, v->signature.len, &v->key, v->message.bytes,
                                 v->message.len,     &v->options,      99};
        CHECK_EQUAL(tercel_verify(v->signature.bytes, v->signature.len, &v->key, v->message.bytes,
                                  v->message.len, &v->options, work, len / 8),
                    v->wanted);
        all_valid &= v->wanted == TERCEL_OK;
    }
    CHECK(all_bytes_are(work + len / 8, 256, work[len]));
    CHECK_EQUAL(tercel_verify_batch(items, count, work, len) == TERCEL_OK, all_valid);
    CHECK(all_bytes_are(work + len, 256, work[len + 255]));
    for (size_t i = 0; i < count; i++) {
        CHECK_EQUAL(items[i].result, cases[i].wanted);
    }
}

/* A back end's variants share its name, and the CPU's features choose among them. */
static void compare_in_each_variant(size_t count) {
    const tercel_backend *best = tercel_backend_in_use();
    for (const tercel_backend *const *each = tercel_backends; *each != NULL; each++) {
        if (strcmp((*each)->name, best->name) == 0 && ((*each)->needs & ~best->needs) == 0) {
            tercel_mask_cpu_features((*each)->needs | ~(uint32_t)best->needs);
            CHECK_OK(tercel_backend_select(best->name));
            CHECK(tercel_backend_in_use() == *each);
            compare_results(count);
        }
    }
    tercel_mask_cpu_features(UINT32_MAX);
    CHECK_OK(tercel_backend_select(best->name));
}

tercel_result verify_every_way(const blob *signature, const tercel_public_key *key,
                               const blob *message, const tercel_options *options) {
    for (size_t i = 0; i < 2; i++) {
        verification *v = &cases[i];
        v->signature = *signature;
        v->message = *message;
        v->options = *options;
        v->key_bytes.len = key->len;
        memcpy(v->key_bytes.bytes, key->data, key->len);
        settle(v, key->scheme, i == 1);
    }
    compare_in_each_variant(2);
    return cases[0].wanted;
}

static void sign_something(verification *v, tercel_scheme scheme, tercel_form form) {
    const key_pair *keys = fixed_keys(scheme, random_below(2));
    v->key_bytes = keys->pk;
    v->options = (tercel_options){.form = form};
    random_message(&v->message, random_below(4) ? 100 : 400);
    if (tercel_params_of(scheme)->key_hash_len > 0) {
        const size_t kind = random_below(4);
        v->options.input = kind == 0 ? TERCEL_INPUT_MU : kind == 1 ? TERCEL_INPUT_SHA3_512 : 0;
        v->options.context = keys->pk.bytes;
        v->options.context_len = kind == 0 ? 0 : random_below(256);
        v->message.len = kind < 2 ? 64 : v->message.len;
    }
    memset(&v->signature, 0, sizeof v->signature);
    CHECK_OK(sign_with(&v->signature, &keys->prepared_private_key, &v->message, &v->options,
                       random_word() >> 1, TERCEL_SIZE_SIGN_WORK));
}

/* Stretches of zeros make runs that wrap a byte's count, and stretches of ones make extra ends. */
static void damage(verification *v) {
    blob *changed = random_below(6) == 0 ? &v->key_bytes : &v->signature;
    const size_t at = changed->len - 1 - random_below(random_below(2) ? 40 : changed->len);
    switch (random_below(8)) {
    case 0:
    case 1: changed->bytes[at] ^= (uint8_t)(1 << random_below(8)); break;
    case 2: memset(changed->bytes + at, 0, 1 + random_below(70)); break;
    case 3: memset(changed->bytes + at, 0xFF, 1 + random_below(40)); break;
    case 4: changed->len += random_below(2) ? random_below(3) - 1 : random_below(200) - 100; break;
    case 5: /* a run that is longer by whole bytes */ {
        const size_t added = random_below(2) ? 32 : 1 + random_below(3);
        memmove(changed->bytes + at + added, changed->bytes + at, changed->len - at);
        memset(changed->bytes + at, 0, added);
        changed->len += added;
        break;
    }
    default: break;
    }
}

static void groups_of_whole_and_damaged_inputs(void) {
    size_t seen[4] = {0};
    for (size_t round = 0; round < effort(SCHEME_COUNT, 120, 20000); round++) {
        const tercel_scheme scheme = all_schemes[round % SCHEME_COUNT];
        const size_t count = effort(5, 1 + random_below(MAX_ITEMS), 1 + round % MAX_ITEMS);
        const size_t forms =
            random_below(4) == 0 ? 3 : 2; /* one ct item changes its group's path */
        for (size_t i = 0; i < count; i++) {
            tercel_form form = 0;
            while (tercel_signature_size(scheme, form) == 0) {
                form = 1 + (tercel_form)random_below(forms);
            }
            sign_something(&cases[i], scheme, form);
            damage(&cases[i]);
            settle(&cases[i], scheme, random_below(2));
            const tercel_result wanted = cases[i].wanted;
            seen[wanted == TERCEL_OK                      ? 0
                 : wanted == TERCEL_ERR_SIGNATURE_INVALID ? 1
                 : wanted == TERCEL_ERR_KEY_MALFORMED     ? 2
                                                          : 3]++;
        }
        compare_in_each_variant(count);
    }
    CHECK(seen[0] > 0 && seen[3] > 0 && (effort(1, 0, 0) || (seen[1] > 0 && seen[2] > 0)));
}

/* The stream's copy shows that it was the change that failed it. */
static void a_stream_is_bound_to_its_key_and_signature(void) {
    verification *v = &cases[0];
    FOR_EACH_SCHEME(scheme) {
        sign_something(v, scheme, usual_options(scheme).form);
        for (size_t round = 0; round < effort(4, 16, 400); round++) {
            settle(v, scheme, round % 2);
            uint8_t *key = v->key.prepared ? v->memory : v->key_bytes.bytes;
            const size_t key_len =
                v->key.prepared ? TERCEL_PREPARED_PUBLIC_KEY_BYTES(scheme) : v->key.len;
            const size_t len = round & 2 ? key_len : v->signature.len;
            const size_t at = round < 4 ? len - 1 : round < 8 ? 0 : random_below(len);
            uint8_t *byte = (round & 2 ? key : v->signature.bytes) + at;

            tercel_verify_stream stream, copy;
            CHECK_OK(tercel_verify_start(&stream, v->signature.bytes, v->signature.len, &v->key,
                                         &v->options));
            CHECK_OK(tercel_verify_update(&stream, v->message.bytes, v->message.len));
            copy = stream;
            *byte ^= 1;
            CHECK_EQUAL(tercel_verify_finish(&stream, work, sizeof work), TERCEL_ERR_KEY_CHANGED);
            *byte ^= 1;
            CHECK_EQUAL(tercel_verify_finish(&stream, work, sizeof work), TERCEL_ERR_STREAM);
            CHECK_OK(tercel_verify_finish(&copy, work, sizeof work));
        }
    }
}

const test_case verdicts_tests[] = {
    TEST(groups_of_whole_and_damaged_inputs),
    TEST(a_stream_is_bound_to_its_key_and_signature),
    END_OF_TESTS,
};
