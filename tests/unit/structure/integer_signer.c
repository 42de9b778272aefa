/* For a build with neither binary64 nor key generation. Reads a Falcon-512 private key, and writes
 * its public key and a padded signature of the empty message, from constant randomness. */
#include <stdio.h>
#include <string.h>
#include <tercel/tercel.h>

#define SCHEME TERCEL_FALCON_512

static int fill_constant(void *state, uint8_t *out, size_t len) {
    (void)state;
    memset(out, 7, len);
    return 0;
}

int main(void) {
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SELF_TEST_WORK_BYTES];
    uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(SCHEME)];
    uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
    const tercel_private_key key = {SCHEME, private_key,
                                    fread(private_key, 1, sizeof private_key, stdin), false};
    const tercel_options options = {.form = TERCEL_FORM_PADDED, .flags = TERCEL_FLAG_FIXED_POINT};
    const tercel_random random = {fill_constant, NULL};
    size_t len = 0;
    tercel_result result = tercel_self_test(work, sizeof work);
    if (result == TERCEL_OK) {
        result = tercel_derive_public_key(public_key, sizeof public_key, &key, work, sizeof work);
    }
    if (result != TERCEL_OK) {
        return result;
    }
    result = tercel_sign(signature, sizeof signature, &len, &key, NULL, 0, &options, &random, work,
                         TERCEL_SIGN_FIXED_POINT_WORK_BYTES(SCHEME));
    fwrite(public_key, 1, sizeof public_key, stdout);
    fwrite(signature, 1, len, stdout);
    /* The last byte tells whether the reference engine is there. */
    putchar(
        tercel_sign(signature, sizeof signature, &len, &key, NULL, 0,
                    &(tercel_options){.form = TERCEL_FORM_PADDED, .flags = TERCEL_FLAG_REFERENCE},
                    &random, work, sizeof work));
    return result;
}
