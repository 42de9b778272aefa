#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_HAVE_PORTABLE)
#include "arch/softfloat/softfloat.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_softfloat = {.name = "softfloat",
                                                 VERIFY_KERNELS(SOFTFLOAT_INDEX)};
#endif
