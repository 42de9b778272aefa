/* The back end for RV64 without vectors: the portable layer, and kernels that use its registers. */
#ifndef TERCEL_ARCH_RV64_RV64_H
#define TERCEL_ARCH_RV64_RV64_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_RV64

#define OWN_ntt_butterfly
#define OWN_base_sample
#define OWN_vf_fma
#define USES_KECCAK_IN_REGISTERS
#define USES_WIDE_NTT_VALUES
#define USES_FFT_BY_THREE
#ifndef __riscv_zbb
#define USES_KECCAK_COMPLEMENTED
#endif

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include "arch/rv64/base_sampler_impl.h"
#include "arch/rv64/ntt_impl.h"

FORCE_INLINE vf vf_fma(vf a, vf b, vf c) {
#ifdef __OPTIMIZE__
    return __builtin_fma(a, b, c);
#else /* where the built-in would call the maths library */
    __asm__("fmadd.d %0, %1, %2, %0" : "+f"(c) : "f"(a), "f"(b));
    return c;
#endif
}

#endif

#endif
