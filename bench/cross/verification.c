/* Traces whole Falcon-512 verifications, alone and in a batch, each under its own encoded key. */
#include <tercel/tercel.h>

#include "region.h"

#define SCHEME TERCEL_FALCON_512
#define ITEMS 8
#define MESSAGE_BYTES 59

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(SCHEME)];
static const tercel_options options = {.form = TERCEL_FORM_PADDED};

static struct {
    uint8_t message[MESSAGE_BYTES], key_bytes[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    tercel_public_key key;
} inputs[ITEMS];

static int count_up(void *state, uint8_t *out, size_t len) {
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)(++*(uint32_t *)state * 0x9E3779B9U >> 24);
    }
    return 0;
}

static tercel_verify_item make_item(size_t i, const tercel_random *random) {
    static uint8_t secret[TERCEL_PRIVATE_KEY_BYTES(SCHEME)];
    const tercel_private_key private_key = {SCHEME, secret, sizeof secret, false};
    tercel_verify_item item = {
        inputs[i].signature, 0, &inputs[i].key, inputs[i].message, MESSAGE_BYTES, &options, 0};
    inputs[i].key =
        (tercel_public_key){SCHEME, inputs[i].key_bytes, sizeof inputs[i].key_bytes, false};
    REQUIRE(tercel_keygen(secret, sizeof secret, inputs[i].key_bytes, sizeof inputs[i].key_bytes,
                          SCHEME, random, work, sizeof work) == TERCEL_OK);
    REQUIRE(tercel_sign(inputs[i].signature, sizeof inputs[i].signature, &item.signature_len,
                        &private_key, item.message, MESSAGE_BYTES, &options, random, work,
                        sizeof work) == TERCEL_OK);
    return item;
}

static void verify_each(const tercel_verify_item *items) {
    for (const tercel_verify_item *item = items; item < items + ITEMS; item++) {
        REQUIRE(tercel_verify(item->signature, item->signature_len, item->key, item->message,
                              MESSAGE_BYTES, &options, work, sizeof work) == TERCEL_OK);
    }
}

int main(void) {
    uint32_t counter = 0;
    tercel_verify_item items[ITEMS];
    for (size_t i = 0; i < ITEMS; i++) {
        items[i] = make_item(i, &(tercel_random){count_up, &counter});
    }
    REGION(START_TRACING, ITEMS, "falcon-512.verify", verify_each(items));
    REGION(START_TRACING, ITEMS, "falcon-512.verify-batch",
           REQUIRE(tercel_verify_batch(items, ITEMS, work, sizeof work) == TERCEL_OK));
    return 0;
}
