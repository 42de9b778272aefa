/* The baseline of overhead.py: tercel_sign on a prepared Falcon-512 key, in a loop in C. */
#include <tercel/tercel.h>

#define SCHEME TERCEL_FALCON_512

static _Alignas(TERCEL_ALIGNMENT) uint8_t
    prepared_memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t key_work[TERCEL_KEY_WORK_BYTES(SCHEME)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t sign_work[TERCEL_SIGN_PREPARED_WORK_BYTES(SCHEME)];
static tercel_private_key prepared;

/* NOLINTBEGIN(misc-use-internal-linkage): Python calls these through ctypes. */
tercel_result prepare(const uint8_t *encoded, size_t len) {
    const tercel_private_key key = {SCHEME, encoded, len, false};
    return tercel_prepare_private_key(&prepared, prepared_memory, sizeof prepared_memory, &key,
                                      key_work, sizeof key_work);
}

tercel_result sign_each(const uint8_t *messages, size_t count, size_t message_len) {
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    size_t signature_len = 0;
    tercel_result result = TERCEL_OK;
    for (size_t i = 0; i < count && result == TERCEL_OK; i++) {
        result = tercel_sign(signature, sizeof signature, &signature_len, &prepared,
                             messages + (i * message_len), message_len, &options, NULL, sign_work,
                             sizeof sign_work);
    }
    return result;
}
/* NOLINTEND(misc-use-internal-linkage) */
