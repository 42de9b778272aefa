/* CPU features and state on x86, 32-bit and 64-bit. */
#include "arch/cpu/features.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include <cpuid.h>

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

uint32_t tercel_cpu_detect(void) {
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(d, bit_SSE2)) {
        return 0;
    }
    uint32_t features = CPU_SSE2;
    if (!has_all(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT) ||
        !__get_cpuid(0x80000001, &a, &b, &c, &d) || !has_all(c, bit_LZCNT) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d)) {
        return features;
    }
    /* XCR0 says which registers the OS saves: bits 1 and 2 for AVX, 5 to 7 for AVX-512. */
    uint32_t saved, saved_high;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(saved_high) : "c"(0));
    if (has_all(saved, 0x06) && has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) {
        features |= CPU_AVX2;
    }
    if (has_all(saved, 0xE6) &&
        has_all(b, bit_AVX512F | bit_AVX512CD | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)) {
        features |=
            CPU_AVX512 | (has_all(c, bit_AVX512VBMI | bit_AVX512VBMI2) ? CPU_AVX512_VBMI : 0);
    }
    return features;
}

static void write_mxcsr(uint32_t mxcsr) {
    __asm__ volatile("ldmxcsr %0" : : "m"(mxcsr) : "memory");
}

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    uint32_t mxcsr = 0;
    if (features & CPU_SSE2) {
        __asm__ volatile("stmxcsr %0" : "=m"(mxcsr));
        write_mxcsr(0x1F80); /* the state at reset */
    }
    state->saved[0] = mxcsr;
}

/* The listed registers are those that a call may overwrite, so the compiler expects nothing in
 * them. Windows keeps xmm6 to xmm15 for the caller, and each function has restored those. */
#if defined(_WIN64)
#define SCRATCH_XMM "0,1,2,3,4,5"
#elif defined(__x86_64__)
#define SCRATCH_XMM "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#else
#define SCRATCH_XMM "0,1,2,3,4,5,6,7"
#endif

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    if (!(features & CPU_SSE2)) {
        return;
    }
    if (features & CPU_AVX2) {
        __asm__ volatile("vzeroupper");
    }
    __asm__ volatile(".irp i," SCRATCH_XMM "\n pxor %xmm\\i, %xmm\\i\n .endr");
#ifdef __x86_64__
    if (features & CPU_AVX512) {
        __asm__ volatile(".irp i,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                         "vpxord %xmm\\i, %xmm\\i, %xmm\\i\n .endr\n"
                         ".irp i,0,1,2,3,4,5,6,7\n kxorw %k\\i, %k\\i, %k\\i\n .endr");
    }
#endif
    write_mxcsr((uint32_t)state->saved[0]);
}

#endif
