/* CPU state on the architectures that have no features to detect. On each, one register holds the
 * floating-point modes and flags, and zero is the default. */
#include "arch/cpu.h"
#include "base/bytes.h"

#if !(defined(__GNUC__) && \
      (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__riscv)))

#if defined(TERCEL_HARDWARE_FLOAT) && defined(__arm__)
typedef uint32_t control_word;
#define READ_CONTROL(out) __asm__ volatile("vmrs %0, fpscr" : "=r"(out))
#define WRITE_CONTROL(word) __asm__ volatile("vmsr fpscr, %0" : : "r"(word) : "memory")
#define CLEAR_REGISTERS() \
    __asm__ volatile(".irp i,0,1,2,3,4,5,6,7\n vmov d\\i, %0, %0\n .endr" : : "r"(0))
#elif defined(TERCEL_HARDWARE_FLOAT) && defined(__powerpc64__)
typedef double control_word;
#define READ_CONTROL(out) __asm__ volatile("mffs %0" : "=f"(out))
#define WRITE_CONTROL(word) __asm__ volatile("mtfsf 255, %0" : : "f"(word) : "memory")
#define CLEAR_REGISTERS() \
    __asm__ volatile(".irp i,0,1,2,3,4,5,6,7,8,9,10,11,12,13\n fmr \\i, %0\n .endr" : : "f"(0.0))
#elif defined(TERCEL_HARDWARE_FLOAT) && defined(__s390x__)
typedef uint32_t control_word;
#define READ_CONTROL(out) __asm__ volatile("efpc %0" : "=d"(out))
#define WRITE_CONTROL(word) __asm__ volatile("sfpc %0" : : "d"(word) : "memory")
#define CLEAR_REGISTERS() __asm__ volatile(".irp i,0,1,2,3,4,5,6,7\n lzdr %f\\i\n .endr")
#else
typedef uint32_t control_word;
#define READ_CONTROL(out) ((out) = 0)
#define WRITE_CONTROL(word) ((void)(word))
#define CLEAR_REGISTERS() ((void)0)
#endif

uint32_t tercel_cpu_detect(void) { return 0; }

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    (void)features;
    control_word word;
    READ_CONTROL(word);
    COPY_FIXED(state->saved, &word, sizeof word);
    WRITE_CONTROL((control_word)0);
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    (void)features;
    control_word word;
    COPY_FIXED(&word, state->saved, sizeof word);
    WRITE_CONTROL(word);
    CLEAR_REGISTERS();
}

#endif
