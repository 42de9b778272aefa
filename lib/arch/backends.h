/* Which back ends this build has. */
#ifndef TERCEL_ARCH_BACKENDS_H
#define TERCEL_ARCH_BACKENDS_H

#include "arch/cpu.h"
#include "base/bytes.h"
#include "math/backend.h"

#if defined(TERCEL_HARDWARE_FLOAT) && HOST_IS_LITTLE_ENDIAN && !defined(TERCEL_NO_VECTOR)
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
#ifdef TERCEL_WITH_WIDE
#define TERCEL_HAVE_WIDE
#endif
#endif

/* A microcontroller has room for one back end, and m4 is constant time whatever its FPU. */
#ifndef TERCEL_HAVE_M4
#ifdef TERCEL_HARDWARE_FLOAT
#define TERCEL_HAVE_PORTABLE
#endif

/* Without floats to compute, the two one-lane back ends would be the same code. */
#if !defined(TERCEL_HARDWARE_FLOAT) || !defined(TERCEL_VERIFY_ONLY)
#define TERCEL_HAVE_SOFTFLOAT
#endif
#endif

extern const tercel_backend tercel_backend_avx512, tercel_backend_avx2, tercel_backend_sse2,
    tercel_backend_portable, tercel_backend_softfloat, tercel_backend_wide;
extern const tercel_backend tercel_backend_m4;
extern const tercel_backend tercel_backend_neon_sha3, tercel_backend_neon;
extern const tercel_backend tercel_backend_rvv_256, tercel_backend_rvv_128, tercel_backend_rv64;

/* Best first, ended by NULL. At least one needs nothing of the CPU. Neighbours with one name are
 * variants of one back end, of which only the first usable one is offered. */
extern const tercel_backend *const tercel_backends[];

#endif
