#include "arch/available.h"

#ifdef TERCEL_HAVE_SSE2
#include "arch/sse2/sse2.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_sse2 = {
    .name = "sse2", .needs = CPU_SSE2, VERIFY_KERNELS(SSE2_INDEX)};
#endif
