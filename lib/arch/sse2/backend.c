/* The back end for x86 CPUs without AVX2, 32-bit ones included. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_SSE2

#include <immintrin.h>

#include "arch/target.h"

TARGET_BEGIN("sse2")

#include "arch/sse2/layer.h"

#include "math/kernels.h"

TARGET_END

const tercel_backend tercel_backend_sse2 = {.name = "sse2", .needs = CPU_SSE2, TERCEL_KERNELS};

#endif
