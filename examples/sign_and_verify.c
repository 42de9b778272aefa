/* Makes a Falcon-512 key, signs a message, verifies it and sees a changed one refused. */
#include <stdio.h>

#include <tercel/tercel.h>

#define SCHEME TERCEL_FALCON_512

/* Signing needs the most work memory, so this serves every call. */
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(SCHEME)];

static int fail(const char *step, tercel_result result) {
    (void)fprintf(stderr, "%s: %s\n", step, tercel_result_text(result));
    return 1;
}

int main(void) {
    uint8_t private_bytes[TERCEL_PRIVATE_KEY_BYTES(SCHEME)];
    uint8_t public_bytes[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    tercel_result result = tercel_keygen(private_bytes, sizeof private_bytes, public_bytes,
                                         sizeof public_bytes, SCHEME, NULL, work, sizeof work);
    if (result != TERCEL_OK) {
        return fail("key generation", result);
    }

    const tercel_private_key private_key = {SCHEME, private_bytes, sizeof private_bytes, false};
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
    uint8_t message[] = "release 1.0";
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    size_t signature_len = 0;
    result = tercel_sign(signature, sizeof signature, &signature_len, &private_key, message,
                         sizeof message, &options, NULL, work, sizeof work);
    tercel_wipe(private_bytes, sizeof private_bytes);
    if (result != TERCEL_OK) {
        return fail("signing", result);
    }

    const tercel_public_key public_key = {SCHEME, public_bytes, sizeof public_bytes, false};
    result = tercel_verify(signature, signature_len, &public_key, message, sizeof message, &options,
                           work, sizeof work);
    if (result != TERCEL_OK) {
        return fail("verification", result);
    }

    message[0] ^= 1;
    result = tercel_verify(signature, signature_len, &public_key, message, sizeof message, &options,
                           work, sizeof work);
    if (result != TERCEL_ERR_SIGNATURE_INVALID) {
        return fail("verification of a changed message", result);
    }
    puts("signed and verified");
    return 0;
}
