#include <stdio.h>
#include <stdlib.h>

#include "arch/backends.h"
#include "list_keys.h"
#include "scheme/keygen.h"

static const tercel_backend *best_backend(void) {
    const uint32_t features = tercel_cpu_detect();
    const tercel_backend *const *backend = tercel_backends;
    while (((*backend)->needs & ~features) != 0) {
        backend++;
    }
    return *backend;
}

const int8_t *basis_from_seed(unsigned logn, const uint8_t *seed, size_t seed_len) {
    static _Alignas(64) int8_t work[TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_1024)];
    const tercel_scheme scheme = logn == 9 ? TERCEL_FALCON_512 : TERCEL_FALCON_1024;
    if (tercel_find_basis(best_backend(), scheme, seed, seed_len, true, work, sizeof work) !=
        TERCEL_OK) {
        (void)fputs("key generation failed\n", stderr);
        exit(1);
    }
    return work;
}
