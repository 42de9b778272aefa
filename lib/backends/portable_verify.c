#include "arch/available.h"

#ifdef TERCEL_HAVE_PORTABLE
#include "arch/portable/portable.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_portable = {.name = "portable", VERIFY_KERNELS(PORTABLE_INDEX)};

/* Verification has no floats, so the two one-lane back ends share these kernels. */
#ifdef TERCEL_HAVE_SOFTFLOAT
const tercel_backend tercel_backend_softfloat = {.name = "softfloat",
                                                 VERIFY_KERNELS(SOFTFLOAT_INDEX)};
#endif
#endif
