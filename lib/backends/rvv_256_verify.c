#include "arch/available.h"

#ifdef TERCEL_HAVE_RVV
#define VECTOR_BYTES 32
#include "arch/rvv/rvv.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_rvv_256 = {
    .name = "rvv", .needs = CPU_RVV_256, VERIFY_KERNELS(RVV_256_INDEX)};
#endif
