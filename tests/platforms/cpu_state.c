/* The guard around work on secrets leaves nothing in the vector registers,
 * and has data-independent timing on inside and as the caller had it afterwards. */
#include <stdio.h>
#include <sys/auxv.h>

#include "api/dispatch.h"
#include "base/bytes.h"
#include "base/secret.h"

#define EACH_OF_32(code) \
    ".irp i,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30," \
    "31\n" code "\n.endr\n"

void tercel_observe(tercel_event event, void *data, size_t len) {
    (void)event, (void)data, (void)len;
}

static _Alignas(16) uint8_t registers[32 * 128];

#ifdef __aarch64__

#define DIT "s3_3_c4_c2_5"
#define HAS_VECTORS true

/* Linux serves this register. QEMU 7.2 has the feature and leaves it out of AT_HWCAP. */
static bool has_dit(void) {
    uint64_t features;
    __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    return (features >> 48 & 15) != 0;
}

/* The low halves of v8 to v15 belong to the caller, so only their high halves are marked. */
NEVER_INLINE static void mark_registers(void) {
    __asm__ volatile(
        EACH_OF_32("mov v\\i\\().d[1], %0\n .if \\i / 8 != 1\n mov v\\i\\().d[0], %0\n .endif")
        :
        : "r"(UINT64_MAX));
}

NEVER_INLINE static void save_registers(void) {
    uint8_t *out = registers;
    __asm__ volatile(EACH_OF_32("str q\\i, [%0], #16") : "+r"(out) : : "memory");
    for (size_t i = 8; i < 16; i++) {
        memset(registers + 16 * i, 0, 8);
    }
}

static bool dit_is_on(void) {
    uint64_t value;
    __asm__ volatile("mrs %0, " DIT : "=r"(value));
    return value != 0;
}

static void set_dit(bool on) { __asm__ volatile("msr " DIT ", %0" : : "r"((uint64_t)on << 24)); }

#elif defined(__riscv)

#define WITH_VECTORS(code) \
    ".option push\n .option arch, +v\n vsetvli t0, zero, e8, m1, ta, ma\n" code ".option pop"
#define HAS_VECTORS (getauxval(AT_HWCAP) >> ('V' - 'A') & 1)

NEVER_INLINE static void mark_registers(void) {
    __asm__ volatile(WITH_VECTORS(EACH_OF_32("vmv.v.i v\\i, -1")) : : : "t0");
}

NEVER_INLINE static void save_registers(void) {
    uint8_t *out = registers;
    __asm__ volatile(WITH_VECTORS(EACH_OF_32("vse8.v v\\i, (%0)\n add %0, %0, t0"))
                     : "+r"(out)
                     :
                     : "t0", "memory");
}

#elif defined(__x86_64__) || defined(__i386__)

#define HAS_VECTORS (tercel_cpu_detect() & CPU_SSE2)

/* The instruction, on each register that the CPU has at that width. */
#define EACH_BELOW(count, code) EACH_OF_32(".if \\i < " count "\n" code "\n .endif")
#ifdef __x86_64__
#define NAMED "16"
#else
#define NAMED "8"
#endif

NEVER_INLINE static void mark_registers(void) {
    const uint32_t features = tercel_cpu_detect();
    __asm__ volatile(EACH_BELOW(NAMED, "pcmpeqd %xmm\\i, %xmm\\i"));
    if (features & CPU_AVX2) {
        __asm__ volatile(EACH_BELOW(NAMED, "vpcmpeqd %ymm\\i, %ymm\\i, %ymm\\i"));
    }
#ifdef __x86_64__
    if (features & CPU_AVX512) {
        __asm__ volatile(EACH_OF_32("vpternlogd $255, %zmm\\i, %zmm\\i, %zmm\\i")
                             EACH_BELOW("8", "kxnorq %k\\i, %k\\i, %k\\i"));
    }
#endif
}

NEVER_INLINE static void save_registers(void) {
    const uint32_t features = tercel_cpu_detect();
#define SAVE(count, code) __asm__ volatile(EACH_BELOW(count, code) : : "r"(registers) : "memory")
    SAVE(NAMED, "movdqu %%xmm\\i, \\i * 64(%0)");
    if (features & CPU_AVX2) {
        SAVE(NAMED, "vmovdqu %%ymm\\i, \\i * 64(%0)");
    }
#ifdef __x86_64__
    if (features & CPU_AVX512) {
        SAVE("32", "vmovdqu64 %%zmm\\i, \\i * 64(%0)");
        SAVE("8", "kmovq %%k\\i, 2048 + \\i * 8(%0)");
    }
#endif
}

#elif defined(__arm__)

#define HAS_VECTORS (getauxval(AT_HWCAP) >> 19 & 1)
#define EACH_SCRATCH(code) EACH_OF_32(".if \\i / 8 != 1\n" code "\n .endif")

NEVER_INLINE static void mark_registers(void) {
    __asm__ volatile(EACH_SCRATCH("vmov d\\i, %0, %0") : : "r"(UINT32_MAX));
}

NEVER_INLINE static void save_registers(void) {
    __asm__ volatile(EACH_SCRATCH("vstr d\\i, [%0, #8 * \\i]") : : "r"(registers) : "memory");
}

#elif defined(__powerpc64__)

#define HAS_VECTORS true

/* Of vs14 to vs31 only the second halves are scratch, and of the AltiVec registers the first 20. */
NEVER_INLINE static void mark_registers(void) {
    __asm__ volatile(EACH_OF_32(".if \\i < 14\n xxleqv \\i, \\i, \\i\n .else\n"
                                "xxpermdi \\i, \\i, 0, 0\n .endif\n"
                                ".if \\i < 20\n vspltisb \\i, -1\n .endif"));
}

NEVER_INLINE static void save_registers(void) {
    uint8_t *out = registers;
    __asm__ volatile(EACH_OF_32("stxvd2x \\i, 0, %0\n addi %0, %0, 16\n .if \\i < 20\n"
                                "stxvd2x 32 + \\i, 0, %0\n .endif\n addi %0, %0, 16")
                     : "+b"(out)
                     :
                     : "memory");
    for (size_t i = 14; i < 32; i++) {
        memset(registers + 32 * i, 0, 8);
    }
}

#elif defined(__s390x__)

#define HAS_VECTORS (getauxval(AT_HWCAP) & 2048)
#define WITH_VECTORS(code) ".machine push\n .machine z13\n" EACH_OF_32(code) ".machine pop"

/* The first halves of v8 to v15 belong to the caller. */
NEVER_INLINE static void mark_registers(void) {
    __asm__ volatile(
        WITH_VECTORS("vleig %v\\i, -1, 1\n .if \\i / 8 != 1\n vleig %v\\i, -1, 0\n .endif"));
}

NEVER_INLINE static void save_registers(void) {
    __asm__ volatile(WITH_VECTORS("vst %%v\\i, 16 * \\i(%0)") : : "a"(registers) : "memory");
    for (size_t i = 8; i < 16; i++) {
        memset(registers + 16 * i, 0, 8);
    }
}

#endif

#ifndef __aarch64__
static bool has_dit(void) { return false; }
static bool dit_is_on(void) { return false; }
static void set_dit(bool on) { (void)on; }

#endif

static bool marks_survive(bool guarded) {
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    mark_registers();
    if (guarded) {
        tercel_guard_leave(&state);
    }
    save_registers();
    for (size_t i = 0; i < sizeof registers; i += 8) {
        if (load_le64(registers + i) == UINT64_MAX) {
            return true;
        }
    }
    return false;
}

static bool dit_is_switched(bool before, uint32_t features) {
    tercel_cpu_state state;
    set_dit(before);
    tercel_cpu_enter(&state, features);
    const bool inside = dit_is_on();
    tercel_cpu_leave(&state, features);
    return inside && dit_is_on() == before;
}

static const char *verdict(bool present, bool passed) {
    return !present ? "absent" : passed ? "ok" : "FAILED";
}

int main(void) {
    const bool vectors = HAS_VECTORS, dit = has_dit();
    const uint32_t features = tercel_cpu_detect() | (dit ? CPU_ARM_DIT : 0);
    const bool cleared = !vectors || (marks_survive(false) && !marks_survive(true));
    const bool switched =
        !dit || (dit_is_switched(false, features) && dit_is_switched(true, features));
    printf("vector clearing %s, DIT %s\n", verdict(vectors, cleared), verdict(dit, switched));
    return !(cleared && switched);
}
