/* What kind of core this build is for. Assembly reads it too. */
#ifndef TERCEL_BASE_PLATFORM_H
#define TERCEL_BASE_PLATFORM_H

#ifdef __ARM_ARCH_PROFILE
#if __ARM_ARCH_PROFILE == 'M'
#define TERCEL_CORTEX_M
#endif
#endif

#if defined(TERCEL_CORTEX_M) && defined(__GNUC__) && defined(__ELF__) && defined(__ARMEL__) && \
    defined(__ARM_FEATURE_DSP) && defined(__ARM_FEATURE_UNALIGNED)
#define TERCEL_HAVE_M4
#endif

/* A microcontroller has a small stack and small tables, and computes floats with integers, since
 * its FPU's division and root may take a time that depends on the operands. */
#if !defined(TERCEL_MICROCONTROLLER) && \
    (defined(TERCEL_CORTEX_M) || \
     (!defined(__unix__) && ((defined(__riscv) && __riscv_xlen == 32) || defined(__XTENSA__) || \
                             (defined(__PPC__) && !defined(__powerpc64__)))))
#define TERCEL_MICROCONTROLLER
#endif

/* A build for one scheme of degree 512 needs half of some tables. */
#define IS_512_TERCEL_FALCON_512 1
#define IS_512_TERCEL_FN_DSA_PRE1_512 1
#define IS_512_TERCEL_FALCON_DET_512 1
#define IS_512_PASTED(scheme) IS_512_##scheme
#define IS_512(scheme) IS_512_PASTED(scheme)
#if IS_512(TERCEL_ONLY_SCHEME)
#define TERCEL_MAX_DEGREE 512
#else
#define TERCEL_MAX_DEGREE 1024
#endif

/* A long product ends early on the Cortex-M3 and on many 32-bit PowerPC cores. On the Cortex-M0
 * and M23, and on RISC-V without a multiplier, it is a call of the compiler's, which branches. */
#if (defined(TERCEL_CORTEX_M) && !defined(__ARM_FEATURE_DSP) && \
     (__ARM_ARCH < 8 || __ARM_ARCH_ISA_THUMB < 2)) || \
    (defined(__riscv) && !defined(__riscv_mul) && !defined(__riscv_zmmul)) || \
    (defined(__PPC__) && !defined(__powerpc64__))
#define TERCEL_MULTIPLIER_LEAKS
#endif

#endif
