#include "arch/available.h"

#ifdef TERCEL_HAVE_SIMD128
#include "arch/simd128/simd128.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_simd128 = {.name = "simd128", VERIFY_KERNELS(SIMD128_INDEX)};
#endif
