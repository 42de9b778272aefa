/* The portable back end: plain C, one lane, native doubles. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_PORTABLE

#include "arch/portable/float.h"
#include "arch/portable/integer.h"

#include "math/kernels.h"

const tercel_backend tercel_backend_portable = {.name = "portable", TERCEL_KERNELS};

#endif
