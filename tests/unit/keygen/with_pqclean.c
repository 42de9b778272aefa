/* PQClean's key generator, which takes either degree. PQCLEAN_KEYGEN names the variant's. */
#include "inner.h"
#include "list_keys.h"

const int8_t *basis_from_seed(unsigned logn, const uint8_t *seed, size_t seed_len) {
    static int8_t basis[3 * 1024];
    static _Alignas(64) uint8_t work[FALCON_KEYGEN_TEMP_10];
    const size_t n = (size_t)1 << logn;
    inner_shake256_context stream;
    inner_shake256_init(&stream);
    inner_shake256_inject(&stream, seed, seed_len);
    inner_shake256_flip(&stream);
    PQCLEAN_KEYGEN(&stream, basis, basis + n, basis + 2 * n, NULL, NULL, logn, work);
    inner_shake256_ctx_release(&stream);
    return basis;
}
