/* The back end for 64-bit Arm. Its two variants differ only in Keccak. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_NEON

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include <arm_neon.h>

#include "arch/neon/layer.h"

#include "arch/neon/keccak.h"
#include "arch/neon/keccak_sha3.h"
#include "arch/neon/ntt.h"
#include "arch/neon/parsing.h"
#include "math/kernel/fft_by_three.h"

#include "math/kernels.h"

const tercel_backend tercel_backend_neon = {.name = "neon", TERCEL_KERNELS};

#pragma GCC diagnostic ignored "-Woverride-init"
/* clang-format off */
const tercel_backend tercel_backend_neon_sha3 = {
    .name = "neon", .needs = CPU_ARM_SHA3, TERCEL_KERNELS
    .keccak = keccak_alone_sha3, .keccak_ways = 2, .keccak_many = keccak_pair_sha3,
};
/* clang-format on */

#endif
