/* Through the public calls alone: on each back end, the self-test's known answers, and a key from
 * the system's randomness. */
#include <stdio.h>
#include <tercel/tercel.h>

#define SCHEME TERCEL_FALCON_512

int main(void) {
    static _Alignas(TERCEL_ALIGNMENT)
        uint8_t work[TERCEL_SELF_TEST_WORK_BYTES + TERCEL_KEYGEN_WORK_BYTES(SCHEME)];
    uint8_t sk[TERCEL_PRIVATE_KEY_BYTES(SCHEME)], pk[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    for (size_t i = 0; tercel_backend_name(i) != NULL; i++) {
        if (tercel_backend_select(tercel_backend_name(i)) != TERCEL_OK ||
            tercel_self_test(work, sizeof work) != TERCEL_OK ||
            tercel_keygen(sk, sizeof sk, pk, sizeof pk, SCHEME, NULL, work, sizeof work) !=
                TERCEL_OK) {
            printf("FAILED on %s\n", tercel_backend_name(i));
            return 1;
        }
        printf("passed on %s\n", tercel_backend_name(i));
    }
    return 0;
}
