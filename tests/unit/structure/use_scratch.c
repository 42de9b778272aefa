/* Makes a key of the scratch revision, signs and verifies, and sees that it is not Falcon. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tercel/tercel.h>

#define CHECK(condition) ((condition) ? (void)0 : (void)(puts(#condition), exit(1)))

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(TERCEL_SCRATCH)];
static uint8_t sk[TERCEL_PRIVATE_KEY_BYTES(TERCEL_SCRATCH)],
    pk[TERCEL_PUBLIC_KEY_BYTES(TERCEL_SCRATCH)];
static uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(TERCEL_SCRATCH)], converted[sizeof signature];

/* Of a ct signature's twelve-bit fields, read from the bottom. */
static int largest_coefficient(const uint8_t *body) {
    int largest = 0;
    for (size_t i = 0; i < 512; i++) {
        const int field = (body[i * 3 / 2] | body[i * 3 / 2 + 1] << 8) >> i % 2 * 4 & 0xFFF;
        const int size = field < 2048 ? field : 4096 - field;
        largest = size > largest ? size : largest;
    }
    return largest;
}

int main(void) {
    const uint8_t seed[32] = {0};
    const tercel_private_key private_key = {TERCEL_SCRATCH, sk, sizeof sk, false};
    const tercel_private_key as_falcon = {TERCEL_FALCON_512, sk, sizeof sk, false};
    const tercel_public_key public_key = {TERCEL_SCRATCH, pk, sizeof pk, false};
    CHECK(strcmp(tercel_scheme_name(TERCEL_SCRATCH), "scratch") == 0);
    CHECK(sizeof sk == 1281 && sizeof pk == 897 &&
          tercel_size(TERCEL_SCRATCH, TERCEL_SIZE_PRIVATE_KEY) == 1281);
    CHECK(tercel_self_test(work, sizeof work) == TERCEL_OK);
    CHECK(tercel_keygen(sk, sizeof sk, pk, sizeof pk, TERCEL_SCRATCH, NULL, work, sizeof work) ==
          TERCEL_OK);
    CHECK(tercel_derive_public_key(pk, sizeof pk, &as_falcon, work, sizeof work) != TERCEL_OK);

    for (size_t round = 0, len, ct_len; round < 12; round++) {
        const tercel_options options = {.form = TERCEL_FORM_COMPRESSED + (tercel_form)(round % 3)};
        const size_t work_len =
            round % 2 ? sizeof work : TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(TERCEL_SCRATCH);
        CHECK(tercel_sign(signature, sizeof signature, &len, &private_key, seed, round + 1,
                          &options, NULL, work, work_len) == TERCEL_OK);
        CHECK(tercel_verify(signature, len, &public_key, seed, round + 1, &options, work,
                            sizeof work) == TERCEL_OK);
        CHECK(tercel_verify(signature, len, &public_key, seed, round, &options, work,
                            sizeof work) == TERCEL_ERR_SIGNATURE_INVALID);
        CHECK(tercel_convert_signature(converted, sizeof converted, &ct_len, TERCEL_SCRATCH,
                                       signature, len, TERCEL_FORM_CT) == TERCEL_OK);
        CHECK(converted[0] == 0x79 && largest_coefficient(converted + 41) <= 580);
        CHECK(tercel_verify(converted, ct_len, &public_key, seed, round + 1,
                            &(tercel_options){.form = TERCEL_FORM_CT}, work,
                            sizeof work) == TERCEL_OK);
    }
    return 0;
}
