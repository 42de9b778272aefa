/* Signature encodings: one per value, exact lengths, and the verifier's limits. */
#include "fixtures.h"
#include "ring/hash_to_point.h"
#include "scheme/message.h"
#include "scheme/public_key.h"
#include "scheme/signature.h"
#include "verdicts.h"

static blob message, signature, changed;
static int16_t s2[1024], decoded[1024];

static void put_bits(blob *out, size_t *bit, uint32_t value, unsigned width,
                     tercel_bit_order order) {
    for (unsigned i = 0; i < width; i++, ++*bit) {
        const bool msb = order == MSB_FIRST;
        const uint32_t digit = value >> (msb ? width - 1 - i : i) & 1;
        out->bytes[*bit / 8] |= (uint8_t)(digit << (msb ? 7 - *bit % 8 : *bit % 8));
    }
}

#define MINUS_ZERO INT16_MIN

/* The specification, bit by bit, with a zero nonce and no limit on a coefficient. */
static void encode_slowly(blob *out, const tercel_params *params, tercel_form form) {
    const tercel_bit_order order = params->revision->order;
    size_t bit = 8 * (1 + nonce_len_of(params));
    memset(out, 0, sizeof *out);
    out->bytes[0] =
        (uint8_t)(params->logn + (form == TERCEL_FORM_CT ? params->revision->ct_tag
                                                         : params->revision->compressed_tag));
    for (size_t i = 0; i < degree_of(params); i++) {
        const uint32_t size = s2[i] == MINUS_ZERO ? 0 : (uint32_t)abs(s2[i]);
        if (form == TERCEL_FORM_CT) {
            put_bits(out, &bit, (uint32_t)s2[i], 12, order);
            continue;
        }
        put_bits(out, &bit, s2[i] < 0, 1, order);
        put_bits(out, &bit, size, 7, order);
        bit += size / 128;
        put_bits(out, &bit, 1, 1, order);
    }
    out->len = (bit + 7) / 8;
    if (form == TERCEL_FORM_PADDED && out->len < params->padded_len) {
        out->len = params->padded_len;
    }
}

static bool decodes(const tercel_params *params, const blob *bytes, tercel_form form) {
    tercel_signature parsed;
    return tercel_parse_signature(params, &parsed, bytes->bytes, bytes->len, form) &&
           tercel_decode_signature(tercel_backend_in_use(), params, decoded, &parsed);
}

/* Small values, with a cluster of large ones that defeats the decoder's window. */
static void random_s2(const tercel_params *params) {
    const size_t n = degree_of(params), limit = (size_t)params->revision->s2_limit;
    for (size_t i = 0; i < n; i++) {
        s2[i] = (int16_t)((int)random_below(401) - 200);
    }
    const size_t count = random_below(8), first = random_below(3) ? random_below(n - 8) : n - count;
    for (size_t i = first; i < first + count; i++) {
        s2[i] = (int16_t)((int)random_below(2 * limit + 1) - (int)limit);
    }
}

static void codec_follows_the_specification(void) {
    FOR_EACH_SCHEME(scheme) {
        const tercel_params *params = tercel_params_of(scheme);
        FOR_EACH_FORM(form, scheme) {
            for (size_t round = 0; round < effort(2, 200, 20000); round++) {
                random_s2(params);
                encode_slowly(&signature, params, form);
                changed.len = tercel_encode_signature(tercel_backend_in_use(), params,
                                                      changed.bytes, signature.bytes + 1, s2, form);
                CHECK(blobs_equal(&changed, &signature));
                CHECK(decodes(params, &signature, form));
                CHECK(memcmp(decoded, s2, degree_of(params) * sizeof *s2) == 0);
            }
        }
    }
}

static void whatever_decodes_encodes_back(void) {
    static blob again;
    FOR_EACH_SCHEME(scheme) {
        const tercel_params *params = tercel_params_of(scheme);
        size_t accepted = 0;
        FOR_EACH_FORM(form, scheme) {
            for (size_t round = 0; round < effort(10, 1000, 100000); round++) {
                random_s2(params);
                encode_slowly(&changed, params, form);
                size_t at = changed.len - 1 - random_below(round % 2 ? 4 : changed.len);
                changed.bytes[at] ^= (uint8_t)(1 << random_below(8));
                if (decodes(params, &changed, form)) {
                    CHECK_OK(tercel_convert_signature(again.bytes, sizeof again.bytes, &again.len,
                                                      scheme, changed.bytes, changed.len, form));
                    CHECK(blobs_equal(&again, &changed));
                    accepted++;
                }
            }
        }
        CHECK(accepted > 0);
    }
}

static void values_beyond_the_limits_are_malformed(void) {
    FOR_EACH_SCHEME(scheme) {
        const tercel_params *params = tercel_params_of(scheme);
        const int limit = params->revision->s2_limit;
        const int values[] = {limit, -limit, -limit - 1, limit + 1, MINUS_ZERO, 9000, 16384};
        const size_t n = degree_of(params), places[] = {0, 4, 5, 77, n - 6, n - 1};
        FOR_EACH_FORM(form, scheme) {
            for (size_t i = 0; i < (form == TERCEL_FORM_CT ? 3 : COUNT_OF(values)); i++) {
                for (size_t k = 0; k < COUNT_OF(places); k++) {
                    memset(s2, 0, sizeof s2);
                    s2[places[k]] = (int16_t)values[i];
                    encode_slowly(&signature, params, form);
                    CHECK_EQUAL(decodes(params, &signature, form), i < 2);
                }
            }
        }
    }
}

static bool is_rejection(tercel_result result) {
    return result == TERCEL_ERR_SIGNATURE_INVALID || result == TERCEL_ERR_SIGNATURE_MALFORMED;
}

static void every_changed_bit_and_length_is_rejected(void) {
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_public_key *key = &keys->prepared_public_key;
        const bool small = (scheme & 15) == 9;
        FOR_EACH_FORM(form, scheme) {
            const tercel_options options = {.form = form};
            const size_t step = effort(997, small && form != TERCEL_FORM_CT ? 1 : 29, 1);
            memset(&signature, 0, sizeof signature);
            random_message(&message, 64);
            CHECK_OK(sign_with(&signature, &keys->prepared_private_key, &message, &options, 1,
                               TERCEL_SIZE_SIGN_PREPARED_WORK));
            changed = signature;
            for (size_t bit = 0; bit < 8 * signature.len; bit += step) {
                changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
                CHECK(is_rejection(verify_with(&changed, key, &message, &options)));
                changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            }
            for (changed.len = 0; changed.len < 1600; changed.len += effort(97, 1, 1)) {
                /* Zeros added to a compressed signature, or cut from a padded one, convert it. */
                tercel_form other;
                const bool converted =
                    tercel_signature_form(&other, scheme, changed.bytes, changed.len) == TERCEL_OK;
                CHECK_EQUAL(verify_with(&changed, key, &message, &options),
                            changed.len == signature.len ? TERCEL_OK
                            : converted                  ? TERCEL_ERR_SIGNATURE_FORM
                                                         : TERCEL_ERR_SIGNATURE_MALFORMED);
            }
        }
    }
}

static void a_verifier_takes_only_the_form_it_names(void) {
    FOR_EACH_SCHEME(scheme) {
        const key_pair *keys = fixed_keys(scheme, 0);
        const tercel_options usual = usual_options(scheme), any = {.form = TERCEL_FORM_ANY};
        CHECK_OK(sign_with(&signature, &keys->prepared_private_key, &message, &usual, 2,
                           TERCEL_SIZE_SIGN_PREPARED_WORK));
        FOR_EACH_FORM(form, scheme) {
            tercel_form found = 0;
            memset(&changed, 0, sizeof changed);
            CHECK_OK(tercel_convert_signature(changed.bytes, sizeof changed.bytes, &changed.len,
                                              scheme, signature.bytes, signature.len, form));
            CHECK_OK(tercel_signature_form(&found, scheme, changed.bytes, changed.len));
            CHECK_EQUAL(found, form);
            CHECK_OK(verify_with(&changed, &keys->public_key, &message, &any));
            FOR_EACH_FORM(named, scheme) {
                CHECK_EQUAL(verify_with(&changed, &keys->public_key, &message,
                                        &(tercel_options){.form = named}),
                            named == form ? TERCEL_OK : TERCEL_ERR_SIGNATURE_FORM);
            }
            CHECK_EQUAL(verify_with(&changed, &keys->public_key, &message,
                                    &(tercel_options){.form = TERCEL_FORM_COMPRESSED_OR_PADDED}),
                        form == TERCEL_FORM_CT ? TERCEL_ERR_SIGNATURE_FORM : TERCEL_OK);
            changed.len++; /* partly padded, or too long */
            CHECK_EQUAL(verify_with(&changed, &keys->public_key, &message, &any),
                        TERCEL_ERR_SIGNATURE_MALFORMED);
        }
    }
}

static void a_long_signature_cannot_be_padded(void) {
    for (size_t i = 0; i < 512; i++) {
        s2[i] = 200;
    }
    encode_slowly(&signature, tercel_params_of(TERCEL_FALCON_512), TERCEL_FORM_COMPRESSED);
    CHECK_EQUAL(tercel_convert_signature(changed.bytes, sizeof changed.bytes, &changed.len,
                                         TERCEL_FALCON_512, signature.bytes, signature.len,
                                         TERCEL_FORM_PADDED),
                TERCEL_ERR_DOES_NOT_FIT);
}

static void signed_messages_round_trip(void) {
    static blob joined;
    for (tercel_scheme scheme = TERCEL_FALCON_512; scheme <= TERCEL_FALCON_1024; scheme++) {
        const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
        const uint8_t *found = NULL;
        size_t found_len;
        random_message(&message, scheme == TERCEL_FALCON_512 ? 0 : 100);
        CHECK_OK(sign_with(&signature, &fixed_keys(scheme, 0)->prepared_private_key, &message,
                           &options, 3, TERCEL_SIZE_SIGN_PREPARED_WORK));
#define JOIN(capacity) \
    tercel_to_signed_message(joined.bytes, capacity, &joined.len, scheme, signature.bytes, \
                             signature.len, message.bytes, message.len)
#define SPLIT(length) \
    tercel_from_signed_message(changed.bytes, sizeof changed.bytes, &changed.len, &found, \
                               &found_len, scheme, joined.bytes, length)
        CHECK_EQUAL(JOIN(signature.len + message.len + 1), TERCEL_ERR_OUTPUT_SIZE);
        memset(joined.bytes, 0xA5, sizeof joined.bytes);
        CHECK_OK(JOIN(signature.len + message.len + 2));
        CHECK(all_bytes_are(joined.bytes + joined.len, 64, 0xA5));
        CHECK_OK(SPLIT(joined.len));
        CHECK(blobs_equal(&changed, &signature) && found_len == message.len &&
              memcmp(found, message.bytes, found_len) == 0);
        for (size_t len = 0; len < joined.len; len += effort(97, 1, 1)) {
            CHECK_EQUAL(SPLIT(len), TERCEL_ERR_SIGNATURE_MALFORMED);
        }
        joined.bytes[2 + TERCEL_NONCE_BYTES + message.len] ^= 0x10;
        CHECK_EQUAL(SPLIT(joined.len), TERCEL_ERR_SIGNATURE_MALFORMED);
    }
}

static bool is_invertible(const tercel_params *params) {
    static int16_t inverse[1024];
    const tercel_backend *backend = tercel_backend_in_use();
    backend->ntt(memcpy(decoded, s2, sizeof s2), params->logn);
    return key_kernels_of(backend)->ring_invert(inverse, decoded, degree_of(params)) == 0;
}

/* Verifies (s1, s2) under the public key h = (c - s1) / s2, which makes it a solution. FN-DSA is
 * given mu, since its messages depend on the key. */
static tercel_result verify_crafted(tercel_scheme scheme, const int16_t *s1) {
    static int16_t c[1024 + 287], inverse[1024];
    static blob key;
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_params *params = tercel_params_of(scheme);
    const size_t n = degree_of(params);
    tercel_options options = usual_options(scheme);
    options.input = params->key_hash_len > 0 ? TERCEL_INPUT_MU : TERCEL_INPUT_MESSAGE;
    message.len = TERCEL_MU_BYTES;
    encode_slowly(&signature, params, options.form);

    tercel_message hashing, *pointer = &hashing;
    params->revision->start_message(backend, &hashing, params->logn, signature.bytes + 1, NULL,
                                    &options);
    tercel_shake_absorb(backend, &hashing.sponge, message.bytes, message.len);
    params->revision->end_messages(backend, &pointer, 1);
    params->revision->point_sponge(backend, &hashing.sponge, &hashing, signature.bytes + 1);
    tercel_hash_to_points(backend, degree_of(params), params->revision->order,
                          &(tercel_point_request){c, &hashing.sponge, false}, 1);

    backend->ring_subtract(c, c, s1, n);
    backend->ntt(c, params->logn);
    memcpy(decoded, s2, sizeof s2);
    backend->ntt(decoded, params->logn);
    CHECK_EQUAL(key_kernels_of(backend)->ring_invert(inverse, decoded, n), 0);
    backend->ring_multiply(c, c, inverse, n);
    backend->ring_scale(c, c, (int16_t)(0x10000 / n), n);
    tercel_encode_public_key(backend, params, key.bytes, c, inverse);
    return verify_every_way(
        &signature, &(tercel_public_key){scheme, key.bytes, TERCEL_PUBLIC_KEY_BYTES(scheme), false},
        &message, &options);
}

/* With s2 = top x^3, and s1 made of `first` and of values up to `rest`, to reach a squared norm. */
static tercel_result verify_with_norm(tercel_scheme scheme, int top, int first, int rest,
                                      int64_t norm) {
    static int16_t s1[1024];
    memset(s2, 0, sizeof s2);
    s2[3] = (int16_t)top;
    s1[0] = (int16_t)first;
    norm -= top * top + first * first;
    for (size_t i = 1; i < (size_t)1 << (scheme & 15); i++) {
        while ((int64_t)rest * rest > norm) {
            rest--;
        }
        s1[i] = (int16_t)(i % 2 ? rest : -rest);
        norm -= (int64_t)rest * rest;
    }
    CHECK_EQUAL(norm, 0);
    return verify_crafted(scheme, s1);
}

static void crafted_signatures_at_each_limit(void) {
    FOR_EACH_SCHEME(scheme) {
        const tercel_params *params = tercel_params_of(scheme);
        const int64_t bound = norm_bound_of(params);
        const int limit = params->revision->s2_limit;
        const bool fn_dsa = limit == 840;
        for (int sign = -1; sign <= 1; sign += 2) {
            CHECK_OK(verify_with_norm(scheme, sign * limit, sign * 840, 840, bound));
            CHECK_EQUAL(verify_with_norm(scheme, sign * limit, 0, 840, bound + 1),
                        TERCEL_ERR_SIGNATURE_INVALID);
            CHECK_EQUAL(verify_with_norm(scheme, sign * 841, 0, 840, bound),
                        fn_dsa ? TERCEL_ERR_SIGNATURE_MALFORMED : TERCEL_OK);
            CHECK_EQUAL(verify_with_norm(scheme, 1, sign * 841, 840, bound),
                        fn_dsa ? TERCEL_ERR_SIGNATURE_INVALID : TERCEL_OK);
            if (!fn_dsa && params->logn == 10) {
                CHECK_OK(verify_with_norm(scheme, 1, sign * Q_HALF, 840, bound));
            }
        }
        for (int wraps = 1; wraps <= 4; wraps++) {
            CHECK_EQUAL(verify_with_norm(scheme, 1, 0, Q_HALF, ((int64_t)wraps << 31) + 1000),
                        TERCEL_ERR_SIGNATURE_INVALID);
        }
    }
}

/* From the shortest body to nearly the longest, so that it ends at every place in a decoder's step
 * and before and after the hashing does. */
static void crafted_signatures_of_every_length(void) {
    static const int16_t zero[1024];
    for (size_t round = 0; round < effort(2, 100, 5000); round++) {
        const tercel_scheme scheme = all_schemes[round % SCHEME_COUNT];
        const tercel_params *params = tercel_params_of(scheme);
        const size_t n = degree_of(params), most = params->compressed_max > 0 ? 2 * n : n / 2;
        do {
            const size_t extra_bits = random_below(most);
            for (size_t i = 0; i < n; i++) {
                const size_t size = (extra_bits + i) / n * 128 + random_below(4);
                s2[i] = (int16_t)(random_below(2) ? size : 0 - size);
            }
        } while (!is_invertible(params));
        CHECK_EQUAL(verify_crafted(scheme, zero), TERCEL_OK);
    }
}

const test_case encodings_tests[] = {
    TEST(codec_follows_the_specification),
    TEST(whatever_decodes_encodes_back),
    TEST(values_beyond_the_limits_are_malformed),
    TEST(every_changed_bit_and_length_is_rejected),
    TEST(a_verifier_takes_only_the_form_it_names),
    TEST(a_long_signature_cannot_be_padded),
    TEST(signed_messages_round_trip),
    TEST(crafted_signatures_at_each_limit),
    TEST(crafted_signatures_of_every_length),
    END_OF_TESTS,
};
