/* The back end for RISC-V vectors of 128 bits or more. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_RVV

#define VECTOR_BYTES 16
#define RVV_TARGET "arch=+v,+zvl128b"
#include "arch/rvv/instance.h"

const tercel_backend tercel_backend_rvv_128 = {.name = "rvv", .needs = CPU_RVV_128, TERCEL_KERNELS};

#endif
