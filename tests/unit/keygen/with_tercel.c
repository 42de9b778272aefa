#include "harness.h"
#include "list_keys.h"

const int8_t *basis_from_seed(unsigned logn, const uint8_t *seed, size_t seed_len) {
    static _Alignas(TERCEL_ALIGNMENT) int8_t work[MAX_WORK_BYTES];
    const tercel_scheme scheme = logn == 9 ? TERCEL_FALCON_512 : TERCEL_FALCON_1024;
    CHECK(tercel_find_seeded_basis(usable_backend(0), tercel_params_of(scheme), seed, seed_len,
                                   work));
    return work;
}
