/* The choice of back end, and the guard around work on secrets. */
#ifndef TERCEL_API_DISPATCH_H
#define TERCEL_API_DISPATCH_H

#include "arch/cpu/features.h"
#include "arch/backend.h"

const tercel_backend *tercel_backend_in_use(void);

/* For tests: acts as if the CPU had only those of its features that are in the mask, and returns to
 * the best back end for them. */
void tercel_mask_cpu_features(uint32_t mask);

void tercel_guard_enter(tercel_cpu_state *state);

/* Also wipes the stack below the caller, so secrets must be handled in functions that it calls. */
void tercel_guard_leave(const tercel_cpu_state *state);

#endif
