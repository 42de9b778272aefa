/* What the CPU offers, and the state that it must be in while it works on secrets.
 * The code for each architecture is beside this file. */
#ifndef TERCEL_ARCH_CPU_FEATURES_H
#define TERCEL_ARCH_CPU_FEATURES_H

#include "base/config.h"

/* The hardware's doubles serve only where they are exactly binary64 and arch/cpu/ can set their
 * rounding mode (WebAssembly has just one). Everywhere else, x87 included, floats are software. */
#if defined(__GNUC__) && !defined(TERCEL_SOFTFLOAT) && !defined(TERCEL_MICROCONTROLLER) && \
    __SIZEOF_DOUBLE__ == 8 && __FLT_EVAL_METHOD__ != 2 && __FLT_EVAL_METHOD__ != -1
#if defined(__SSE2_MATH__) || (defined(__ARM_FP) && (__ARM_FP & 8)) || \
    (defined(__riscv_flen) && __riscv_flen >= 64) || \
    (defined(__powerpc64__) && !defined(_SOFT_FLOAT)) || defined(__s390x__) || defined(__wasm__)
#define TERCEL_HARDWARE_FLOAT
#endif
#endif

/* The guard changes registers that it does not declare, so even under link-time optimisation its
 * callers must treat it as an unknown function. */
#if defined(__GNUC__) && __GNUC__ >= 8
#define OPAQUE_CALL __attribute__((noipa))
#else
#define OPAQUE_CALL NEVER_INLINE
#endif

/* Feature bits, below 2^16. One is set only if the OS saves the registers that it needs. */
enum {
    CPU_SSE2 = 1 << 0,
    CPU_AVX2 = 1 << 1,    /* with FMA, BMI1, BMI2, LZCNT and POPCNT */
    CPU_AVX512 = 1 << 2,  /* F, CD, BW, DQ and VL */
    CPU_ARM_DIT = 1 << 3, /* the switch for data-independent timing */
    CPU_ARM_SHA3 = 1 << 4,
    CPU_RVV_128 = 1 << 5, /* RVV 1.0, with vectors of at least that many bits */
    CPU_RVV_256 = 1 << 6,
    CPU_MORE_REGISTERS = 1 << 7, /* Arm's d16 to d31, POWER's AltiVec, or the vectors of s390x */
    CPU_POWER_VSX = 1 << 8,
    CPU_AVX512_VBMI = 1 << 9, /* with VBMI2 */
    CPU_ARM_APPLE = 1 << 10,  /* one of Apple's cores, which decides the best Keccak */
};

uint32_t tercel_cpu_detect(void);

/* The caller's floating-point environment, and whatever else entering changed. */
typedef struct {
    uint64_t saved[2];
} tercel_cpu_state;

/* Sets rounding to nearest even, with no flushing to zero and no traps. */
OPAQUE_CALL void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features);

/* Clears the vector registers and restores the caller's state, exception flags included. */
OPAQUE_CALL void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features);

#endif
