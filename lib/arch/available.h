/* Which back ends this build has. */
#ifndef TERCEL_ARCH_AVAILABLE_H
#define TERCEL_ARCH_AVAILABLE_H

#include "arch/cpu/features.h"
#include "base/bytes.h"

#if defined(TERCEL_HARDWARE_FLOAT) && HOST_IS_LITTLE_ENDIAN && !defined(TERCEL_NO_VECTOR)
#define TERCEL_HAVE_VECTORS
#if defined(__x86_64__)
#define TERCEL_HAVE_AVX512
#define TERCEL_HAVE_AVX2
#endif
#if defined(__x86_64__) || defined(__i386__)
#define TERCEL_HAVE_SSE2
#endif
#if defined(__aarch64__) && defined(__ARM_NEON)
#define TERCEL_HAVE_NEON
#endif
#if defined(__riscv) && __riscv_xlen == 64
#define TERCEL_HAVE_RV64
#if defined(__clang__) && __clang_major__ >= 19 /* the first to enable vectors for one function */
#define TERCEL_HAVE_RVV
#endif
#endif
#if defined(__wasm_simd128__) && !defined(__wasm_relaxed_simd__) /* which would allow fusing */
#define TERCEL_HAVE_SIMD128
#endif
#ifdef TERCEL_WITH_WIDE
#define TERCEL_HAVE_WIDE
#endif
#endif

/* The fused kernels would bypass an accelerator, or the platform's Keccak. */
#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_ACCELERATOR) && !defined(TERCEL_PLATFORM_KECCAK)
#define TERCEL_HAVE_FUSED_KERNELS
#endif

#if defined(TERCEL_HARDWARE_FLOAT) && !defined(TERCEL_NO_BINARY64) && \
    !defined(TERCEL_NO_ROUNDING) && !defined(TERCEL_ACCELERATOR_ENGINE)
#define TERCEL_HAVE_ROUNDING_ENGINE
#endif

/* A microcontroller has room for one back end, and m4 is constant time whatever its FPU. A
 * WebAssembly module needs no other beside simd128, since it loads only where all of it can run. */
#if !defined(TERCEL_HAVE_M4) && !(defined(TERCEL_HAVE_SIMD128) && defined(TERCEL_ONLY_SIMD128))
#ifdef TERCEL_HARDWARE_FLOAT
#define TERCEL_HAVE_PORTABLE
#endif

/* Without floats to compute, the two one-lane back ends would be the same code. */
#if !defined(TERCEL_HARDWARE_FLOAT) || !(defined(TERCEL_VERIFY_ONLY) || defined(TERCEL_SINGLE_FILE))
#define TERCEL_HAVE_SOFTFLOAT
#endif
#endif

#endif
