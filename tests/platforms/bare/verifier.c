/* Exits with the result of the self-test of a verifier. */
#include <tercel/tercel.h>

#include "system.h"

int main(int argc, char **argv) {
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFIER_SELF_TEST_WORK_BYTES];
    (void)argc, (void)argv;
    return tercel_self_test(work, sizeof work);
}
