#include "arch/available.h"

#ifdef TERCEL_HAVE_RV64
#include "arch/rv64/rv64.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_rv64 = {.name = "rv64", VERIFY_KERNELS(RV64_INDEX)};
#endif
