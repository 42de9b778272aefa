/* The back end for RV64 without vectors: the portable layer, and kernels that use its registers. */
#ifndef TERCEL_ARCH_RV64_RV64_H
#define TERCEL_ARCH_RV64_RV64_H

#include "arch/available.h"
#include "arch/rv64/without_zbb.h"

#ifdef TERCEL_HAVE_RV64

#define BACKEND rv64
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(keccak_in_registers) X(ntt_butterfly) X(wide_ntt_values) X(fft_by_three) X(parse_trials) \
    WITHOUT_ZBB(X(keccak_complemented))
/* clang-format on */

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include "arch/rv64/base_sampler.h"
#include "arch/rv64/ntt.h"

#endif

#endif
