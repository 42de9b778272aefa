/* The Barrett NTT: three instructions for a product, where Montgomery's takes four. */
#ifndef TERCEL_ARCH_NEON_NTT_IMPL_H
#define TERCEL_ARCH_NEON_NTT_IMPL_H

#include "arch/vector/barrett_impl.h"

FORCE_INLINE vs vs_mul_rounded(vs a, vs b) { return vqrdmulhq_s16(a, b); }

#endif
