/* The arguments that verify.c leaves out, which tercel_verify must refuse. It checks the key, the
 * options, the signature, the message and the work memory, in that order. In each case here one is
 * wrong, and those after it are NULL or empty, whatever their lengths say. */
#include "api/verify.c"
#include "arguments.h"
#include "scheme/public_key.c"

static uint8_t *empty, *header;

static size_t any_length(void) { return any_size(0, SIZE_MAX); }
static void *null_or_empty(void) { return any_word() ? NULL : empty; }

static void refuse_early(const tercel_public_key *key, const tercel_options *options) {
    const tercel_result result =
        tercel_verify(null_or_empty(), any_length(), key, null_or_empty(), any_length(), options,
                      null_or_empty(), any_length());
    //@ assert refused: result != TERCEL_OK;
}

static void refuse_key(tercel_scheme scheme, const void *data, size_t len, bool prepared) {
    refuse_early(&(tercel_public_key){scheme, data, len, prepared}, null_or_empty());
}

static void refuse_keys(void) {
    refuse_early(NULL, null_or_empty());
    refuse_key((tercel_scheme)any_size(64, INT32_MAX), null_or_empty(), any_length(), any_word());
    refuse_key(-1 - (tercel_scheme)any_size(0, INT32_MAX), null_or_empty(), any_length(),
               any_word());
    //@ loop unroll 64;
    for (tercel_scheme scheme = 0; scheme < 64; scheme++) {
        if (tercel_params_of(scheme) == NULL) {
            refuse_key(scheme, null_or_empty(), any_length(), any_word());
        }
    }
    refuse_key(SCHEME, NULL, any_size(1, SIZE_MAX), any_word());
    refuse_key(SCHEME, null_or_empty(), any_size(0, ENCODED_BYTES - 1), false);
    refuse_key(SCHEME, empty, any_size(ENCODED_BYTES + 1, SIZE_MAX), false);
    refuse_key(SCHEME, null_or_empty(), any_size(0, PREPARED_KEY_BYTES - 1), true);
}

static void refuse_options(const tercel_public_key *key) {
    refuse_early(key, NULL);
    tercel_options options = {any_word(), any_word(), NULL, any_size(1, SIZE_MAX),
                              (uint32_t)any_word()};
    refuse_early(key, &options);
    options.context = null_or_empty();
    options.context_len = any_length();
    options.form = -(tercel_form)any_size(0, INT32_MAX) - (tercel_form)any_size(0, 1);
    refuse_early(key, &options);
    options.form = (tercel_form)any_size(TERCEL_FORM_COMPRESSED_OR_PADDED + 1, INT32_MAX);
    refuse_early(key, &options);
}

static void refuse_late(const tercel_public_key *key, const uint8_t *signature,
                        const uint8_t *message, size_t message_len, void *memory,
                        size_t memory_len) {
    const tercel_options options = {any_word(), any_word(), null_or_empty(), any_length(),
                                    (uint32_t)any_word()};
    const size_t len = signature == NULL ? any_size(1, SIZE_MAX) : any_length();
    const tercel_result result =
        tercel_verify(signature, len, key, message, message_len, &options, memory, memory_len);
    //@ assert refused: result != TERCEL_OK;
}

static void refuse_with_key(const tercel_public_key *key) {
    refuse_options(key);
    refuse_late(key, NULL, null_or_empty(), any_length(), null_or_empty(), any_length());
    refuse_late(key, header, NULL, any_size(1, SIZE_MAX), null_or_empty(), any_length());
    refuse_late(key, header, null_or_empty(), any_length(), NULL, any_size(1, SIZE_MAX));
    refuse_late(key, header, null_or_empty(), any_length(), null_or_empty(),
                any_size(0, WORK_BYTES - 1));
}

void main(void) {
    make_keys_and_work();
    empty = any_bytes(0);
    header = any_bytes(1);
    refuse_keys();
    refuse_with_key(&keys[0]);
    refuse_with_key(&keys[1]);
    Frama_C_show_each_returned();
}
