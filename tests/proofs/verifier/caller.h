/* The caller's side of a call: any values, and objects with no byte to spare on either side. */
#ifndef PROOFS_VERIFIER_CALLER_H
#define PROOFS_VERIFIER_CALLER_H

#include <stdlib.h>

#include "__fc_builtin.h"

#define LARGEST_OBJECT (SIZE_MAX / 2)

/* clang-format off */
/*@ assigns \result \from low, high;
    ensures low <= \result <= high; */
size_t any_size(size_t low, size_t high);
/* clang-format on */

static inline int32_t any_word(void) { return (int32_t)any_size(0, UINT32_MAX); }

static inline void scramble(void *memory, size_t len) { Frama_C_make_unknown(memory, len); }

static inline void *any_bytes(size_t len) {
    void *memory = malloc(len);
    scramble(memory, len);
    return memory;
}

#endif
