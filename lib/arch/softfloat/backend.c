/* The back end that uses no floating-point instruction. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_SOFTFLOAT

#include "arch/portable/integer.h"
#include "arch/softfloat/float.h"

#include "math/kernels.h"

const tercel_backend tercel_backend_softfloat = {.name = "softfloat", TERCEL_KERNELS};

#endif
