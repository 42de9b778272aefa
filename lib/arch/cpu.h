/* What the CPU offers, and the state that it must be in while it works on secrets.
 * Each architecture has a file in arch/cpu/. */
#ifndef TERCEL_ARCH_CPU_H
#define TERCEL_ARCH_CPU_H

#include "base/config.h"

/* Feature bits, below 2^16. One is set only if the OS saves the registers that it needs. */
enum {
    CPU_SSE2 = 1 << 0,
    CPU_AVX2 = 1 << 1,   /* with FMA, BMI1, BMI2, LZCNT and POPCNT */
    CPU_AVX512 = 1 << 2, /* F, BW, DQ and VL */
};

uint32_t tercel_cpu_detect(void);

/* The caller's floating-point environment, and whatever else entering changed. */
typedef struct {
    uint64_t saved[2];
} tercel_cpu_state;

/* Sets rounding to nearest even, with no flushing to zero and no traps. */
void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features);

/* Clears the vector registers and restores the caller's state, exception flags included. */
void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features);

#endif
