/* The back end for RISC-V vectors of 256 bits or more. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_RVV

#define VECTOR_BYTES 32
#define RVV_TARGET "arch=+v,+zvl256b"
#include "arch/rvv/instance.h"

const tercel_backend tercel_backend_rvv_256 = {.name = "rvv", .needs = CPU_RVV_256, TERCEL_KERNELS};

#endif
