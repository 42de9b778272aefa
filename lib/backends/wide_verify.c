#include "arch/available.h"

#ifdef TERCEL_HAVE_WIDE
#include "arch/wide/wide.h"

#include "backends/verify_part.h"

const tercel_backend tercel_backend_wide = {.name = "wide", VERIFY_KERNELS};
#endif
