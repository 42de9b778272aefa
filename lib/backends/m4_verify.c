#include "arch/available.h"

#ifdef TERCEL_HAVE_M4
#include "arch/m4/m4.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_m4 = {.name = "m4", VERIFY_KERNELS(M4_INDEX)};
#endif
