/* The back end that uses no floating-point instruction. */
#ifndef TERCEL_ARCH_SOFTFLOAT_SOFTFLOAT_H
#define TERCEL_ARCH_SOFTFLOAT_SOFTFLOAT_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SOFTFLOAT

#define OWN_vf
#ifdef TERCEL_MICROCONTROLLER
#define OWN_ntt_load_twiddles
#define USES_SMALL_STACK
#endif

/* A struct, so that C's operators cannot be applied by mistake. */
typedef struct {
    uint64_t bits;
} vf;

#include "arch/softfloat/float_impl.h"
#ifdef TERCEL_MICROCONTROLLER
#include "arch/softfloat/twiddles_impl.h"
#endif

#endif

#endif
