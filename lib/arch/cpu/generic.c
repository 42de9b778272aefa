/* CPU state on the architectures that have no back end of their own. On each, one register holds
 * the floating-point modes and flags, and zero is the default.
 *
 * The C library's memcpy may use registers that this build was not told of. So Linux is asked which
 * exist, and the instructions that clear them are given by number, which needs no flag. */
#include "arch/cpu/features.h"
#include "base/bytes.h"

#if !(defined(__GNUC__) && \
      (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__riscv)))

#ifdef __linux__
#include <sys/auxv.h>
#define HAS(capability, assumed) ((getauxval(AT_HWCAP) & (capability)) != 0)
#else
#define HAS(capability, assumed) (assumed)
#endif

#define FOR_EACH(numbers, code) __asm__ volatile(".irp i," numbers "\n" code "\n .endr")
#define FROM_0_TO_7 "0,1,2,3,4,5,6,7"
#define FROM_0_TO_13 FROM_0_TO_7 ",8,9,10,11,12,13"
#define FROM_0_TO_15 FROM_0_TO_13 ",14,15"

/* The compiler moves integers through the wide registers of a Cortex-M7 or M55 too. */
#if defined(__arm__) && (defined(TERCEL_HARDWARE_FLOAT) || \
                         (defined(TERCEL_CORTEX_M) && defined(__ARM_FP) && (__ARM_FP & 8)))
typedef uint32_t control_word;
#ifdef TERCEL_HARDWARE_FLOAT
#define READ_CONTROL(out) __asm__ volatile("vmrs %0, fpscr" : "=r"(out))
#define WRITE_CONTROL(word) __asm__ volatile("vmsr fpscr, %0" : : "r"(word) : "memory")
#else /* a zero FPSCR would make the M55's loop instructions fault */
#define READ_CONTROL(out) ((out) = 0)
#define WRITE_CONTROL(word) ((void)(word))
#endif

#ifdef __ARM_NEON
#define TOLD_OF_REGISTERS true
#else
#define TOLD_OF_REGISTERS false
#endif
#ifdef __thumb__
#define INSTRUCTION ".inst.w "
#else
#define INSTRUCTION ".inst "
#endif

uint32_t tercel_cpu_detect(void) {
    return HAS(1 << 19, TOLD_OF_REGISTERS) ? CPU_MORE_REGISTERS : 0;
}

static void clear_registers(uint32_t features) {
    __asm__ volatile(".irp i," FROM_0_TO_7 "\n vmov d\\i, %0, %0\n .endr" : : "r"(0));
    if (features & CPU_MORE_REGISTERS) {
        FOR_EACH(FROM_0_TO_15, INSTRUCTION "0xEEF00B40 + \\i * 0x1000"); /* vmov.f64 d16+i, d0 */
    }
}

#elif defined(TERCEL_HARDWARE_FLOAT) && defined(__powerpc64__)
typedef double control_word;
#define READ_CONTROL(out) __asm__ volatile("mffs %0" : "=f"(out))
#define WRITE_CONTROL(word) __asm__ volatile("mtfsf 255, %0" : : "f"(word) : "memory")

#ifdef __VSX__
#define TOLD_OF_REGISTERS true
#else
#define TOLD_OF_REGISTERS false
#endif

uint32_t tercel_cpu_detect(void) {
    return (HAS(0x10000000, TOLD_OF_REGISTERS) ? CPU_MORE_REGISTERS : 0) |
           (HAS(0x80, TOLD_OF_REGISTERS) ? CPU_POWER_VSX : 0);
}

/* v20 to v31 and the float halves of vs14 to vs31 are the caller's. */
static void clear_registers(uint32_t features) {
    __asm__ volatile(".irp i," FROM_0_TO_13 "\n fmr \\i, %0\n .endr" : : "f"(0.0));
    if (features & CPU_MORE_REGISTERS) {
        FOR_EACH(FROM_0_TO_15 ",16,17,18,19", ".long 0x100004C4 + \\i * 0x210800"); /* vxor */
    }
    if (features & CPU_POWER_VSX) {
        FOR_EACH(FROM_0_TO_13, ".long 0xF00004D0 + \\i * 0x210800"); /* xxlxor */
        FOR_EACH("14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                 ".long 0xF0000050 + \\i * 0x210000"); /* xxpermdi i, i, 0, 0 */
    }
}

#elif defined(TERCEL_HARDWARE_FLOAT) && defined(__s390x__)
typedef uint32_t control_word;
#define READ_CONTROL(out) __asm__ volatile("efpc %0" : "=d"(out))
#define WRITE_CONTROL(word) __asm__ volatile("sfpc %0" : : "d"(word) : "memory")

uint32_t tercel_cpu_detect(void) { return HAS(2048, false) ? CPU_MORE_REGISTERS : 0; }

/* The float halves of v8 to v15 are the caller's. */
static void clear_registers(uint32_t features) {
    FOR_EACH(FROM_0_TO_7, "lzdr %f\\i");
    if (features & CPU_MORE_REGISTERS) {
        FOR_EACH(FROM_0_TO_15, ".byte 0xE7, \\i * 16, 0, 0, 0x10, 0x42"); /* vleig i, 0, 1 */
        FOR_EACH(FROM_0_TO_15, ".byte 0xE7, \\i * 16, 0, 0, 0x08, 0x44"); /* vzero 16 + i */
    }
}

#else
typedef uint32_t control_word;
#define READ_CONTROL(out) ((out) = 0)
#define WRITE_CONTROL(word) ((void)(word))
#define clear_registers(features) ((void)(features))

uint32_t tercel_cpu_detect(void) { return 0; }
#endif

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    (void)features;
    control_word word;
    READ_CONTROL(word);
    COPY_FIXED(state->saved, &word, sizeof word);
    WRITE_CONTROL((control_word)0);
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    control_word word;
    COPY_FIXED(&word, state->saved, sizeof word);
    WRITE_CONTROL(word);
    clear_registers(features);
}

#endif
