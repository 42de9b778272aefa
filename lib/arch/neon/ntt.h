/* The Barrett NTT: three instructions for a product, where Montgomery's takes four. */
#ifndef TERCEL_ARCH_NEON_NTT_H
#define TERCEL_ARCH_NEON_NTT_H

#include "arch/vector/barrett.h"

ALWAYS_INLINE vs vs_mul_rounded(vs a, vs b) { return vqrdmulhq_s16(a, b); }

#endif
