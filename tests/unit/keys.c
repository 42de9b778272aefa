/* Keys that are empty, mismatched, corrupt or no basis. */
#include "fixtures.h"
#include "ring/fields.h"
#include "scheme/sign.h"
#include "ntru/solve.h"
#include "scheme/private_key.h"

#define UNTOUCHED 0xA5

static key_pair output;
static blob key, message, signature;

/* Every call that takes an encoded private key gives one verdict, writes nothing when it fails, and
 * leaves nothing in its work memory. */
static tercel_result verdict_on(tercel_scheme scheme) {
    const tercel_private_key view = {scheme, key.bytes, key.len, false};
    const tercel_options options = usual_options(scheme);
    memset(&output, UNTOUCHED, sizeof output);
    memset(&signature, UNTOUCHED, sizeof signature);
    memset(work, 0, TERCEL_SIGN_WORK_BYTES(scheme));
    const tercel_result result =
        tercel_derive_public_key(output.pk.bytes, sizeof output.pk.bytes, &view, work, sizeof work);
    CHECK_EQUAL(tercel_prepare_private_key(&output.prepared_private_key, output.private_memory,
                                           sizeof output.private_memory, &view, work, sizeof work),
                result);
    CHECK(all_bytes_are(work, TERCEL_SIGN_WORK_BYTES(scheme), 0));
    FOR_EACH_ENGINE(engine, scheme) {
        const tercel_options named = {.form = options.form, .flags = engine};
        CHECK_EQUAL(sign_with(&signature, &view, &message, &named, 0, least_work_of(engine)),
                    result);
        CHECK(all_bytes_are(work, TERCEL_SIGN_WORK_BYTES(scheme), 0));
        CHECK_EQUAL(sign_with(&signature, &view, &message, &named, 0, TERCEL_SIZE_SIGN_WORK),
                    result);
        CHECK(all_bytes_are(work, TERCEL_SIGN_WORK_BYTES(scheme), 0));
    }
    if (result != TERCEL_OK) {
        CHECK(all_bytes_are(&output, sizeof output, UNTOUCHED));
        CHECK(signature.len == 0 && all_bytes_are(signature.bytes, 2048, UNTOUCHED));
    }
    return result;
}

static int8_t *F_of(tercel_scheme scheme) {
    return (int8_t *)key.bytes + 1 + 2 * encoded_f_len(tercel_params_of(scheme));
}

static void wrong_lengths_headers_and_fields(void) {
    FOR_EACH_SCHEME(scheme) {
        const blob *good = &fixed_keys(scheme, 0)->sk;
        const size_t lens[] = {0, 1, good->len - 64, good->len - 1, good->len + 1, good->len + 64};
        key = *good;
        for (size_t i = 0; i < COUNT_OF(lens); i++) {
            key.len = lens[i];
            CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_MALFORMED);
        }
        key = *good;
        key.bytes[0] ^= 3;
        CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_MALFORMED);

        key = *good;
        F_of(scheme)[random_below(512)] = INT8_MIN;
        CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_MALFORMED);

        key = *good;
        const bool msb_first = tercel_params_of(scheme)->revision->order == MSB_FIRST;
        key.bytes[1] = msb_first ? 0x80 : (scheme & 15) == 9 ? 0x20 : 0x10;
        CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_MALFORMED);
    }
}

static void keys_that_are_no_basis(void) {
    FOR_EACH_SCHEME(scheme) {
        const blob *good = &fixed_keys(scheme, 0)->sk, *other = &fixed_keys(scheme, 1)->sk;
        const size_t n = (size_t)1 << (scheme & 15),
                     F_at = (size_t)(F_of(scheme) - (int8_t *)key.bytes);
        key = *good;
        memset(key.bytes + 1, 0, key.len - 1);
        CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_INVALID);

        key = *good;
        memcpy(F_of(scheme), other->bytes + F_at, n);
        CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_INVALID);

        /* With F times 0 or -1, G is small too, and f G - g F is 0 or -q. */
        for (int factor = -1; factor <= 0; factor++) {
            key = *good;
            for (size_t i = 0; i < n; i++) {
                F_of(scheme)[i] = (int8_t)(factor * F_of(scheme)[i]);
            }
            CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_INVALID);
        }
    }
}

static void every_corrupt_private_key_is_refused(void) {
    FOR_EACH_SCHEME(scheme) {
        const blob *good = &fixed_keys(scheme, 0)->sk;
        key = *good;
        CHECK_OK(verdict_on(scheme));
        for (size_t round = 0; round < effort(2, 40, 4000); round++) {
            key = *good;
            key.bytes[random_below(key.len)] ^= (uint8_t)(1 << random_below(8));
            const tercel_result result = verdict_on(scheme);
            CHECK(result >= TERCEL_ERR_KEY_MALFORMED && result <= TERCEL_ERR_KEY_HASH);
        }
        if (tercel_params_of(scheme)->key_hash_len > 0) {
            key = *good;
            key.bytes[key.len - 1] ^= 1;
            CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_HASH);
        }
    }
}

/* Constant polynomials with f G - g F = q, too large to encode, so given to the kernels. Their
 * Gram-Schmidt norms q / |(f, g)| are 129.64 and 129.76, and the bound is 129.70. */
static void a_skewed_basis_is_refused(void) {
    static int8_t small[4 * 512];
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_basis basis = basis_in(small, 512);
    const tercel_sampling_rules *rules = rules_of(tercel_params_of(TERCEL_FALCON_512));
    f64 *scratch = (f64 *)work, *expanded = scratch + 8192;
    static const int8_t cases[2][4] = {{69, 65, -119, 66}, {88, 35, -67, 113}};
    for (size_t i = 0; i < 2; i++) {
        for (size_t k = 0; k < 4; k++) {
            small[512 * k] = cases[i][k];
        }
        CHECK_EQUAL(cases[i][0] * cases[i][3] - cases[i][1] * cases[i][2], Q);
        CHECK_EQUAL(key_kernels_of(backend)->check_basis(&basis, 9, scratch), i == 0);
        CHECK_EQUAL(reference_on(backend)->expand_key(expanded, &basis, rules, scratch), i == 0);
    }
}

/* Lengthens a good (f, g) step by step and solves for each. Nothing else is wrong with these keys,
 * and deriving the public key builds no tree whose leaves would give them away. */
static void a_long_f_and_g_are_refused(void) {
    static int8_t small[4 * 512];
    const tercel_scheme scheme = TERCEL_FALCON_512;
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_private_key view = {scheme, key.bytes, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    CHECK_OK(tercel_load_private_key(backend, tercel_params_of(scheme), small, (int16_t *)work,
                                     &fixed_keys(scheme, 0)->private_key, work + 4096));
    key = fixed_keys(scheme, 0)->sk;
    for (size_t i = 0, refused = 0; refused < 2; i++) {
        int32_t norm = 0;
        small[i] = (int8_t)(small[i] + (small[i] < 0 ? -2 : 2));
        for (size_t k = 0; k < 1024; k++) {
            norm += small[k] * small[k];
        }
        memcpy(work, small, 1024);
        if (norm > 16822 && tercel_ntru_solve(backend, 9, work)) {
            pack_fields(key.bytes + 1, work, 1024, 6, MSB_FIRST);
            memcpy(F_of(scheme), work + 1024, 512);
            /* The other bound would hide this one if it failed too. */
            const tercel_basis basis = basis_in(small, 512);
            CHECK_EQUAL(tercel_load_private_key(backend, tercel_params_of(scheme), small,
                                                (int16_t *)work, &view, work + 4096),
                        TERCEL_ERR_KEY_INVALID);
            refused += key_kernels_of(backend)->check_basis(&basis, 9, (f64 *)work);
            CHECK_EQUAL(verdict_on(scheme), TERCEL_ERR_KEY_INVALID);
        }
    }
}

static void bad_public_keys(void) {
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_options options = usual_options(scheme);
        const bool msb_first = tercel_params_of(scheme)->revision->order == MSB_FIRST;
        CHECK_OK(sign_with(&signature, &keys->prepared_private_key, &message, &options, 0,
                           TERCEL_SIZE_SIGN_PREPARED_WORK));
        CHECK_EQUAL(verify_with(&signature, &fixed_keys(scheme, 1)->public_key, &message, &options),
                    TERCEL_ERR_SIGNATURE_INVALID);
        /* Each of the first and last sixteen coefficients is q - 1 and then q; then three others.
         */
        for (size_t round = 0; round < 67; round++) {
            const size_t index = (round / 2 - 16) & (((size_t)1 << (scheme & 15)) - 1);
            const bool well_formed = round < 64 && round % 2 == 0;
            key = keys->pk;
            for (size_t i = 0, bit = 8 + 14 * index; round < 64 && i < 14; i++, bit++) {
                const unsigned mask = msb_first ? 128U >> bit % 8 : 1U << bit % 8;
                const bool set = (Q - 1 + round % 2) >> (msb_first ? 13 - i : i) & 1;
                key.bytes[bit / 8] = (uint8_t)((key.bytes[bit / 8] & ~mask) | (set ? mask : 0));
            }
            key.bytes[0] ^= round == 64 ? 3 : 0;
            key.len = round == 65 ? 0 : key.len + (round == 66);
            const tercel_public_key view = {scheme, key.bytes, key.len, false};
            CHECK_EQUAL(verify_with(&signature, &view, &message, &options),
                        well_formed ? TERCEL_ERR_SIGNATURE_INVALID : TERCEL_ERR_KEY_MALFORMED);
            memset(output.public_memory, UNTOUCHED, sizeof output.public_memory);
            CHECK_EQUAL(tercel_prepare_public_key(&output.public_key, output.public_memory,
                                                  sizeof output.public_memory, &view),
                        well_formed ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED);
            CHECK(well_formed ||
                  all_bytes_are(output.public_memory, sizeof output.public_memory, UNTOUCHED));
        }
    }
}

static void prepared_keys_keep_their_scheme(void) {
    const key_pair *keys = fixed_keys(TERCEL_FALCON_DET_1024, 0);
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
    tercel_private_key private_key = keys->prepared_private_key;
    tercel_public_key public_key = keys->prepared_public_key;
    private_key.scheme = public_key.scheme = TERCEL_FALCON_1024;
    CHECK_EQUAL(sign_with(&signature, &private_key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_KEY_MALFORMED);
    CHECK_EQUAL(verify_with(&signature, &public_key, &message, &options), TERCEL_ERR_KEY_MALFORMED);

    /* A prepared key may be moved, but not wiped. */
    private_key = keys->prepared_private_key;
    private_key.data = memcpy(output.private_memory, private_key.data, private_key.len);
    CHECK_OK(sign_with(&signature, &private_key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK));
    output.private_memory[offsetof(tercel_prepared_private, magic)] ^= 1;
    CHECK_EQUAL(sign_with(&signature, &private_key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_KEY_MALFORMED);
    tercel_wipe(output.private_memory, private_key.len);
    CHECK_EQUAL(sign_with(&signature, &private_key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_KEY_MALFORMED);
}

static void fresh_keys_work_and_differ(void) {
    static blob previous;
    for (size_t i = 0; i < effort(2, (size_t)2 * SCHEME_COUNT, 100); i++) {
        const tercel_scheme scheme = all_schemes[(i / 2 + 2) % SCHEME_COUNT];
        const size_t len = TERCEL_KEYGEN_WORK_BYTES(scheme);
        counting_source source;
        CHECK_OK(tercel_keygen(output.sk.bytes, sizeof output.sk.bytes, key.bytes, sizeof key.bytes,
                               scheme, start_source(&source, i), work, len));
        CHECK(all_bytes_are(work, len, 0));
        output.sk.len = TERCEL_PRIVATE_KEY_BYTES(scheme);
        key.len = TERCEL_PUBLIC_KEY_BYTES(scheme);
        complete_key_pair(&output, scheme);
        CHECK(blobs_equal(&key, &output.pk) && !blobs_equal(&key, &previous));
        previous = key;
    }
}

/* The same bytes from the random source give each scheme an unrelated f. */
static void fresh_keys_are_separated_by_scheme(void) {
    static int8_t smalls[SCHEME_COUNT][4 * 1024];
    for (size_t i = 0; i < SCHEME_COUNT; i += effort(2, 1, 1)) {
        const tercel_scheme scheme = all_schemes[i];
        const tercel_private_key view = {scheme, key.bytes, TERCEL_PRIVATE_KEY_BYTES(scheme), 0};
        counting_source source;
        CHECK_OK(tercel_keygen(key.bytes, sizeof key.bytes, output.pk.bytes, sizeof output.pk.bytes,
                               scheme, start_source(&source, 0), work, sizeof work));
        CHECK_OK(tercel_load_private_key(tercel_backend_in_use(), tercel_params_of(scheme),
                                         smalls[i], (int16_t *)work, &view, work + 8192));
        for (size_t other = 0; other < i; other++) {
            size_t same_sign = 0;
            for (size_t k = 0; k < 512; k++) {
                same_sign += smalls[i][k] * smalls[other][k] > 0;
            }
            CHECK(same_sign < 300); /* about 200 by chance, and over 400 from the same draws */
        }
    }
}

const test_case keys_tests[] = {
    TEST(wrong_lengths_headers_and_fields),     TEST(keys_that_are_no_basis),
    TEST(every_corrupt_private_key_is_refused), TEST(a_skewed_basis_is_refused),
    TEST(a_long_f_and_g_are_refused),           TEST(bad_public_keys),
    TEST(prepared_keys_keep_their_scheme),      TEST(fresh_keys_work_and_differ),
    TEST(fresh_keys_are_separated_by_scheme),   END_OF_TESTS,
};
