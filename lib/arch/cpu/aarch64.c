/* CPU features and state on 64-bit Arm. */
#include "arch/cpu/features.h"

#if defined(__GNUC__) && defined(__aarch64__)

#if defined(__linux__)
#include <sys/auxv.h>

uint32_t tercel_cpu_detect(void) {
    enum { HAS_CPUID = 1 << 11, HAS_SHA3 = 1 << 17, HAS_DIT = 1 << 24, APPLE = 0x61 };
    unsigned long capabilities = getauxval(AT_HWCAP);
    uint64_t identity = 0;
    if (capabilities & HAS_CPUID) { /* the kernel then answers for this register */
        __asm__ volatile("mrs %0, midr_el1" : "=r"(identity));
    }
    return ((identity >> 24 & 0xFF) == APPLE ? CPU_ARM_APPLE : 0) |
           (capabilities & HAS_DIT ? CPU_ARM_DIT : 0) |
           (capabilities & HAS_SHA3 ? CPU_ARM_SHA3 : 0);
}
#elif defined(__APPLE__)
#include <sys/sysctl.h>

static bool system_reports(const char *name) {
    int value = 0;
    size_t len = sizeof value;
    return sysctlbyname(name, &value, &len, NULL, 0) == 0 && value != 0;
}

uint32_t tercel_cpu_detect(void) {
    return CPU_ARM_APPLE | (system_reports("hw.optional.arm.FEAT_DIT") ? CPU_ARM_DIT : 0) |
           (system_reports("hw.optional.arm.FEAT_SHA3") ? CPU_ARM_SHA3 : 0);
}
#else
/* With no system to ask, the CPU has what the compiler was told. */
uint32_t tercel_cpu_detect(void) {
#ifdef __ARM_FEATURE_SHA3
    return CPU_ARM_SHA3;
#else
    return 0;
#endif
}
#endif

#define READ(name, out) __asm__ volatile("mrs %0, " name : "=r"(out))
#define WRITE(name, value) \
    __asm__ volatile("msr " name ", %0" : : "r"((uint64_t)(value)) : "memory")
#define DIT "s3_3_c4_c2_5" /* by number, which needs no architecture flag */

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    *state = (tercel_cpu_state){0};
#ifdef __ARM_FP
    uint64_t control, status;
    READ("fpcr", control);
    READ("fpsr", status);
    state->saved[0] = control << 32 | status;
    if (control != 0) { /* writing it is slow */
        WRITE("fpcr", 0);
    }
#endif
    if (features & CPU_ARM_DIT) {
        READ(DIT, state->saved[1]);
        WRITE(DIT, 1 << 24);
        /* Without a barrier, the core may run ahead on secrets while the bit is still clear. */
        if (state->saved[1] == 0) {
            __asm__ volatile("dsb nsh\n isb" : : : "memory");
        }
    }
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
#ifdef __ARM_FP
    /* The low halves of v8 to v15 are the caller's. */
    __asm__ volatile(".irp i,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                     "fmov d\\i, xzr\n .endr\n"
                     ".irp i,8,9,10,11,12,13,14,15\n fmov d\\i, d\\i\n .endr");
    WRITE("fpsr", (uint32_t)state->saved[0]);
    if (state->saved[0] >> 32 != 0) {
        WRITE("fpcr", state->saved[0] >> 32);
    }
#endif
    if (features & CPU_ARM_DIT) {
        WRITE(DIT, state->saved[1]);
    }
}

#endif
