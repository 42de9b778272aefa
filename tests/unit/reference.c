/* Every back end and memory mode against the plain signer of tests/reference. That the plain signer
 * passes the known answers is tested with them, in kat.c and vectors.c. */
#include "plain_signer.h"

static ref_key plain_key;
static blob message, mine, theirs;

static tercel_options random_options(tercel_scheme scheme) {
    static uint8_t context[TERCEL_CONTEXT_MAX_BYTES];
    tercel_options options = {.flags = random_below(4) == 0 ? TERCEL_FLAG_PLAIN_SAMPLER : 0};
    while (tercel_signature_size(scheme, options.form) == 0) {
        options.form = 1 + (tercel_form)random_below(3);
    }
    random_message(&message, 400);
    if (tercel_params_of(scheme)->key_hash_len > 0) {
        const size_t kind = random_below(4);
        options.flags |= random_below(3) == 0 ? TERCEL_FLAG_PARALLEL_GENERATOR : 0;
        options.input = kind == 0 ? TERCEL_INPUT_MU : kind == 1 ? TERCEL_INPUT_SHA3_512 : 0;
        options.context = context;
        options.context_len = kind == 0 ? 0 : random_below(sizeof context + 1);
        random_bytes(context, options.context_len);
        message.len = kind < 2 ? 64 : message.len;
    }
    return options;
}

static void signatures_are_the_same(void) {
    static key_pair keys;
    for (size_t round = 0; reference_is_exact() && round < effort(3, 20, 4000); round++) {
        const tercel_scheme scheme = all_schemes[round * 5 % SCHEME_COUNT];
        uint8_t seed[32], randomness[48];
        random_bytes(seed, sizeof seed);
        make_key_pair(&keys, scheme, seed, sizeof seed);
        tercel_options options = random_options(scheme);
        options.flags |= TERCEL_FLAG_REFERENCE;
        prepare_for(&keys, TERCEL_FLAG_REFERENCE);
        counting_source source;
        start_source(&source, round)->fill(&source, randomness, sizeof randomness);
        sign_plainly(&theirs, &keys, &message, &options, &(ref_randomness){.bytes = randomness});

        for (tercel_size_kind size = TERCEL_SIZE_SIGN_WORK; size <= TERCEL_SIZE_SIGN_PREPARED_WORK;
             size++) {
            const bool prepared = size == TERCEL_SIZE_SIGN_PREPARED_WORK;
            CHECK_OK(sign_with(&mine, prepared ? &keys.prepared_private_key : &keys.private_key,
                               &message, &options, round, size));
            CHECK(blobs_equal(&mine, &theirs));
        }
    }
}

static void the_same_keys_are_refused(void) {
    for (size_t round = 0; reference_is_exact() && round < effort(2, 20, 4000); round++) {
        const tercel_scheme scheme = all_schemes[round * 5 % SCHEME_COUNT];
        mine = fixed_keys(scheme, 0)->sk;
        mine.bytes[random_below(mine.len)] ^= (uint8_t)((round % 4 != 0) << random_below(8));
        const tercel_private_key key = {scheme, mine.bytes, mine.len, false};
        CHECK_EQUAL(tercel_derive_public_key(theirs.bytes, sizeof theirs.bytes, &key, work,
                                             sizeof work) == TERCEL_OK,
                    ref_load_key(&plain_key, describe_scheme(scheme), mine.bytes, mine.len));
    }
}

const test_case reference_tests[] = {
    TEST(signatures_are_the_same),
    TEST(the_same_keys_are_refused),
    END_OF_TESTS,
};
