/* Arguments of tercel_verify for the scheme SCHEME. */
#ifndef PROOFS_VERIFIER_ARGUMENTS_H
#define PROOFS_VERIFIER_ARGUMENTS_H

#include "caller.h"
#include "tercel/tercel.h"

enum {
    ENCODED_BYTES = TERCEL_PUBLIC_KEY_BYTES(SCHEME),
    PREPARED_KEY_BYTES = TERCEL_PREPARED_PUBLIC_KEY_BYTES(SCHEME),
    WORK_BYTES = TERCEL_VERIFY_WORK_BYTES(SCHEME),
};

static tercel_public_key keys[2]; /* encoded, prepared */
static uint8_t *work;

static void make_keys_and_work(void) {
    keys[0] = (tercel_public_key){SCHEME, any_bytes(ENCODED_BYTES), ENCODED_BYTES, false};
    keys[1] = (tercel_public_key){SCHEME, any_bytes(PREPARED_KEY_BYTES),
                                  any_size(PREPARED_KEY_BYTES, SIZE_MAX), true};
    work = any_bytes(WORK_BYTES);
}

/* Calls tercel_verify with any kind of input, any flags, and any work memory that is enough. */
static tercel_result verify(const uint8_t *signature, size_t signature_len, tercel_form form,
                            const tercel_public_key *key, const uint8_t *message,
                            size_t message_len, const uint8_t *context, size_t context_len) {
    const tercel_options options = {form, any_word(), context, context_len, (uint32_t)any_word()};
    scramble(work, WORK_BYTES);
    return tercel_verify(signature, signature_len, key, message, message_len, &options, work,
                         any_size(WORK_BYTES, SIZE_MAX));
}

#endif
