/* The signature decoders, and conversion between encodings. */
#include "../harness.h"

#include <string.h>

static tercel_result convert(bytes *out, tercel_scheme scheme, bytes signature, tercel_form form) {
    const size_t capacity = 4096;
    uint8_t *buffer = exact_memory(capacity);
    out->data = buffer;
    return tercel_convert_signature(buffer, capacity, &out->len, scheme, signature.data,
                                    signature.len, form);
}

/* 0 if the peer reads none. A signature that is both compressed and padded counts as padded. */
static tercel_form peer_form(peer_signature *decoded, tercel_scheme scheme, bytes signature) {
    for (tercel_form form = TERCEL_FORM_CT; form >= TERCEL_FORM_COMPRESSED; form--) {
        if (peer_reads_signature(decoded, scheme, form, signature)) {
            return form;
        }
    }
    return 0;
}

static bool run_signature(fuzz_input *input) {
    const tercel_scheme scheme = input->scheme;
    const bytes signature = take(input, SIZE_MAX);
    peer_signature original;
    const tercel_form expected = peer_form(&original, scheme, signature);
    tercel_form form = 0;
    const tercel_result result =
        tercel_signature_form(&form, scheme, signature.data, signature.len);

    /* The peers read a compressed signature of any length; beyond this one, none is valid. */
    const size_t longest = tercel_signature_size(scheme, TERCEL_FORM_COMPRESSED);
    if (expected == 0 || (expected == TERCEL_FORM_COMPRESSED && signature.len > longest)) {
        REQUIRE(result == TERCEL_ERR_SIGNATURE_MALFORMED);
        return false;
    }
    REQUIRE(result == TERCEL_OK && form == expected);

    for (tercel_form other = TERCEL_FORM_COMPRESSED; other < TERCEL_FORM_ANY; other++) {
        bytes converted;
        bytes restored;
        peer_signature decoded;
        const tercel_result conversion = convert(&converted, scheme, signature, other);
        if (tercel_signature_size(scheme, other) == 0) {
            REQUIRE(conversion == TERCEL_ERR_FORM);
        } else if (conversion != TERCEL_OK) {
            REQUIRE(conversion == TERCEL_ERR_DOES_NOT_FIT && other != form &&
                    other != TERCEL_FORM_CT);
        } else {
            REQUIRE(peer_reads_signature(&decoded, scheme, other, converted));
            REQUIRE(memcmp(&decoded, &original, sizeof decoded) == 0);
            REQUIRE(convert(&restored, scheme, converted, form) == TERCEL_OK);
            REQUIRE(equal(restored, signature));
        }
    }
    return true;
}

static void seed_signature(const example *valid) { add_plain_seed(valid, valid->signature); }

const fuzz_target signature_target = {"signature", run_signature, seed_signature};

static tercel_result join(bytes *out, tercel_scheme scheme, bytes signature, bytes message) {
    const size_t capacity = message.len + TERCEL_SIGNATURE_MAX_BYTES(scheme) + 2;
    uint8_t *buffer = exact_memory(capacity);
    out->data = buffer;
    return tercel_to_signed_message(buffer, capacity, &out->len, scheme, signature.data,
                                    signature.len, message.data, message.len);
}

static bool run_signed_message(fuzz_input *input) {
    const tercel_scheme scheme = input->scheme;
    const bytes key = take_field(input);
    const bytes signed_message = take_field(input);
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
    const size_t capacity = TERCEL_SIGNATURE_MAX_BYTES(scheme);
    uint8_t *buffer = exact_memory(capacity);
    bytes signature = {buffer, 0};
    bytes message;
    bool valid = false;
    if (tercel_from_signed_message(buffer, capacity, &signature.len, &message.data, &message.len,
                                   scheme, signed_message.data, signed_message.len) == TERCEL_OK) {
        bytes joined;
        REQUIRE(join(&joined, scheme, signature, message) == TERCEL_OK);
        REQUIRE(equal(joined, signed_message));
        valid = verify_every_way(scheme, signature, key, message, &options) == TERCEL_OK;
    }
    REQUIRE(valid == peer_opens_signed_message(scheme, signed_message, key));
    return valid;
}

static void seed_signed_message(const example *valid) {
    bytes parts[2] = {valid->public_key};
    if (join(&parts[1], valid->scheme, valid->signature, valid->message) == TERCEL_OK) {
        add_seed(valid, parts, 2);
    }
}

const fuzz_target signed_message_target = {"signed-message", run_signed_message,
                                           seed_signed_message};
