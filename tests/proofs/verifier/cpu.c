/* Stands in for arch/cpu/, which is assembly. */
#include "arch/cpu/features.h"
#include "caller.h"

uint32_t tercel_cpu_detect(void) { return 0; }

void tercel_cpu_enter(tercel_cpu_state *state, uint32_t features) {
    scramble(state, sizeof *state);
}

void tercel_cpu_leave(const tercel_cpu_state *state, uint32_t features) {
    //@ assert entered: \initialized(state);
}
