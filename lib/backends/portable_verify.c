#include "arch/available.h"

#ifdef TERCEL_HAVE_PORTABLE
#include "arch/portable/portable.h"

#include "backends/verify_part.h"

const tercel_backend tercel_backend_portable = {.name = "portable", VERIFY_KERNELS};

/* Verification has no floats, so the two one-lane back ends share these kernels. */
#ifdef TERCEL_HAVE_SOFTFLOAT
#define BACKEND_INDEX_portable BACKEND_INDEX_softfloat
const tercel_backend tercel_backend_softfloat = {.name = "softfloat", VERIFY_KERNELS};
#endif
#endif
