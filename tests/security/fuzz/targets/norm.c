/* Verification at its limits. Mutating a signature only ever makes it far too long, so here the
 * input describes the vector (s1, s2), and the peer solves for a public key that gives it.
 *
 * Input: a signed byte e, a seed byte, and then edits of four bytes each: an index and a value. If
 * there is room, the end of s1 is set so that the squared norm is exactly the bound plus e. */
#include "../harness.h"

#include <math.h>
#include <stdlib.h>

enum { FN_DSA_LIMIT = 840, TOP_UP_COEFFICIENTS = 160 };

static int take_16_bits(fuzz_input *input) {
    const int low = take_byte(input);
    return low + 256 * take_byte(input);
}

static int64_t squared_norm(const int16_t *vector, size_t len) {
    int64_t sum = 0;
    for (size_t i = 0; i < len; i++) {
        sum += (int64_t)vector[i] * vector[i];
    }
    return sum;
}

static bool run_norm(fuzz_input *input) {
    const tercel_scheme scheme = input->scheme;
    const bool fn_dsa = scheme == TERCEL_FN_DSA_PRE1_512 || scheme == TERCEL_FN_DSA_PRE1_1024;
    const size_t n = TERCEL_BY_DEGREE(scheme, 512, 1024);
    const int64_t bound = (int64_t)TERCEL_BY_DEGREE(scheme, 34034726, 70265242);
    if (input->form == TERCEL_FORM_ANY || tercel_signature_size(scheme, input->form) == 0) {
        return false;
    }
    const int64_t goal = bound + (int8_t)take_byte(input);
    uint32_t state = take_byte(input);
    const uint8_t message[TERCEL_MU_BYTES] = {(uint8_t)state};

    int16_t vector[2 * 1024] = {0}; /* s2, then s1 */
    const size_t free_len = 2 * n - TOP_UP_COEFFICIENTS;
    for (size_t i = 0; i < free_len; i++) {
        state = state * 1664525 + 1013904223;
        vector[i] = (int16_t)((int)(state >> 24) - 128);
    }
    while (input->rest.len >= 4) {
        const size_t i = (size_t)take_16_bits(input) % free_len;
        vector[i] = (int16_t)((int16_t)take_16_bits(input) % (i < n ? 2048 : 6145));
    }
    int64_t norm = squared_norm(vector, free_len);
    for (size_t i = free_len; i < 2 * n && norm < goal; i++) {
        vector[i] = (int16_t)fmin(sqrt((double)(goal - norm)), FN_DSA_LIMIT);
        norm += squared_norm(&vector[i], 1);
    }
    bool expected = norm <= bound;
    for (size_t i = 0; i < 2 * n && fn_dsa; i++) {
        expected = expected && abs(vector[i]) <= FN_DSA_LIMIT;
    }

    uint8_t crafted[4096];
    uint8_t *key_bytes = exact_memory(TERCEL_PUBLIC_KEY_BYTES(scheme));
    const bytes key = {key_bytes, TERCEL_PUBLIC_KEY_BYTES(scheme)};
    const bytes mu = {message, sizeof message};
    const size_t len = peer_crafts(crafted, key_bytes, scheme, input->form, vector + n, vector, mu);
    if (len == 0) {
        return false;
    }
    const bytes signature = take(&(fuzz_input){.rest = {crafted, len}}, len);
    const tercel_options options = {.form = input->form,
                                    .input = fn_dsa ? TERCEL_INPUT_MU : TERCEL_INPUT_MESSAGE};
    REQUIRE(peer_accepts(scheme, signature, key, mu, &options) == expected);
    REQUIRE((verify_every_way(scheme, signature, key, mu, &options) == TERCEL_OK) == expected);
    return expected;
}

static void seed_norm(const example *valid) {
    static const uint8_t seeds[][6] = {
        {0, 1, 0, 0, 0x48, 0x03},    /* at the bound, with 840 in s2 */
        {1, 2, 0, 0, 0xFF, 0x07},    /* one past it, with 2047 in s2 */
        {0, 3, 0x10, 4, 0x49, 0x03}, /* 841, in s1 for n = 1024 */
        {1, 4, 0x10, 2, 0x01, 0x00},
    };
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        add_plain_seed(valid, (bytes){seeds[i], sizeof seeds[i]});
    }
}

const fuzz_target norm_target = {"norm", run_norm, seed_norm};
