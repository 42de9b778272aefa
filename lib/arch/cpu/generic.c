/* CPU features and state on architectures without a file of their own. */
#include "arch/cpu.h"

#if !(defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__)))

uint32_t tercel_cpu_detect(void) { return 0; }

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    (void)state;
    (void)features;
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    (void)state;
    (void)features;
}

#endif
