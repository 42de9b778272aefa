/* The back end that uses no floating-point instruction. */
#ifndef TERCEL_ARCH_SOFTFLOAT_SOFTFLOAT_H
#define TERCEL_ARCH_SOFTFLOAT_SOFTFLOAT_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SOFTFLOAT

#define BACKEND softfloat
/* clang-format off */
#ifdef TERCEL_MICROCONTROLLER
#define BACKEND_REPLACES(X) \
    X(vf) X(small_stack) X(ntt_load_twiddles)
#else
#define BACKEND_REPLACES(X) \
    X(vf)
#endif
/* clang-format on */

/* A struct, so that C's operators cannot be applied by mistake. */
typedef struct {
    uint64_t bits;
} vf;

#include "arch/softfloat/float.h"
#ifdef TERCEL_MICROCONTROLLER
#include "arch/softfloat/twiddles.h"
#endif

#endif

#endif
