#include "arch/available.h"

#ifdef TERCEL_HAVE_WIDE
#include "arch/wide/wide.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_wide = {.name = "wide", VERIFY_KERNELS(WIDE_INDEX)};
#endif
