/* The back end for RV64 without vectors: the portable layer, and kernels that use its registers. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_RV64

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include "arch/portable/float.h"
#include "arch/portable/integer.h"

#include "arch/rv64/base_sampler.h"
#include "arch/rv64/keccak.h"
#include "arch/rv64/ntt.h"
#include "math/kernel/fft_by_three.h"

#include "math/kernels.h"

const tercel_backend tercel_backend_rv64 = {.name = "rv64", TERCEL_KERNELS};

#endif
