#include "arch/available.h"

#ifdef TERCEL_HAVE_RVV
#define VECTOR_BYTES 16
#include "arch/rvv/rvv.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_rvv_128 = {
    .name = "rvv", .needs = CPU_RVV_128, VERIFY_KERNELS(RVV_128_INDEX)};
#endif
