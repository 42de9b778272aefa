#include "arch/available.h"

#ifdef TERCEL_HAVE_NEON
#include "arch/neon/neon.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_neon = {.name = "neon", VERIFY_KERNELS(NEON_INDEX)};

#include "arch/neon/keccak_sha3_impl.h"

#pragma GCC diagnostic ignored "-Woverride-init"
/* clang-format off */
const tercel_backend tercel_backend_neon_sha3 = {
    .name = "neon", .needs = CPU_ARM_SHA3, VERIFY_KERNELS(NEON_INDEX),
    .keccak_many = keccak_hybrid_sha3,
};
const tercel_backend tercel_backend_neon_apple = {
    .name = "neon", .needs = CPU_ARM_SHA3 | CPU_ARM_APPLE, VERIFY_KERNELS(NEON_INDEX),
    .keccak = keccak_alone_sha3, .keccak_ways = 2, .keccak_many = keccak_pair_sha3,
};
/* clang-format on */
#endif
