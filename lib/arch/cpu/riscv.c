/* CPU features and state on RISC-V. */
#include "arch/cpu.h"

#if defined(__GNUC__) && defined(__riscv)

uint32_t tercel_cpu_detect(void) { return 0; }

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    (void)features;
    unsigned long fcsr = 0;
#ifdef TERCEL_HARDWARE_FLOAT
    __asm__ volatile("fscsr %0, zero" : "=r"(fcsr) : : "memory");
#endif
    state->saved[0] = fcsr;
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    (void)state, (void)features;
#ifdef TERCEL_HARDWARE_FLOAT
    __asm__ volatile(".irp i,0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31\n"
                     "fcvt.d.w f\\i, zero\n .endr");
    __asm__ volatile("fscsr %0" : : "r"((unsigned long)state->saved[0]) : "memory");
#endif
}

#endif
