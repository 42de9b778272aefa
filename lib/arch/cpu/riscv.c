/* CPU features and state on RISC-V. */
#include "arch/available.h"
#include "base/secret.h"

#if defined(__GNUC__) && defined(__riscv)

#if defined(TERCEL_HAVE_RVV) || defined(__riscv_v)
#define HAS_VECTORS
#define WITH_VECTORS(code) ".option push\n .option arch, +v\n" code "\n .option pop"

#ifdef __linux__
#include <sys/auxv.h>
static bool has_vectors(void) { return getauxval(AT_HWCAP) >> ('V' - 'A') & 1; }
#elif defined(__riscv_v)
static bool has_vectors(void) { return true; }
#else
static bool has_vectors(void) { return false; }
#endif

/* Some kernels also report the draft 0.7 vectors, where this type is illegal and the length 0. */
NEVER_INLINE static unsigned long vector_bytes(void) {
    unsigned long bytes;
    __asm__ volatile(WITH_VECTORS("vsetvli %0, zero, e8, m1, ta, ma") : "=r"(bytes));
    return bytes;
}

/* A spilled register takes VLEN bits of stack, and the usual wipe allows for 256. */
#define MOST_SPILLED_REGISTERS 96
NEVER_INLINE static void wipe_wide_spills(size_t register_bytes) {
    const size_t len = TERCEL_STACK_WIPE_BYTES + MOST_SPILLED_REGISTERS * register_bytes;
    wipe(__builtin_alloca(len), len);
}

uint32_t tercel_cpu_detect(void) {
    const unsigned long bytes = has_vectors() ? vector_bytes() : 0;
    return (bytes >= 16 ? CPU_RVV_128 : 0) | (bytes >= 32 ? CPU_RVV_256 : 0);
}
#else
uint32_t tercel_cpu_detect(void) { return 0; }
#endif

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
#ifdef HAS_VECTORS
    if (features & (CPU_RVV_128 | CPU_RVV_256)) {
        if (vector_bytes() > 32) {
            wipe_wide_spills(vector_bytes());
        }
        __asm__ volatile(WITH_VECTORS("vsetvli t0, zero, e8, m8, ta, ma\n"
                                      ".irp i,0,8,16,24\n vmv.v.i v\\i, 0\n .endr")
                         :
                         :
                         : "t0");
    }
#endif
#ifdef TERCEL_HARDWARE_FLOAT
    __asm__ volatile(".irp i,0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31\n"
                     "fcvt.d.w f\\i, zero\n .endr");
    __asm__ volatile("fscsr %0" : : "r"((unsigned long)state->saved[0]) : "memory");
#endif
}

#endif
