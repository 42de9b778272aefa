/* Exits with the self-test's result. */
#include <tercel/tercel.h>

#ifdef TERCEL_OBSERVED
#include "base/secret.h"

void tercel_observe(tercel_event event, void *data, size_t len) {
    (void)event, (void)data, (void)len;
}
#endif

int main(void) {
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SELF_TEST_WORK_BYTES];
    return tercel_self_test(work, sizeof work);
}
