#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX2
#include "arch/avx2/avx2.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_avx2 = {
    .name = "avx2", .needs = CPU_AVX2, VERIFY_KERNELS(AVX2_INDEX)};
#endif
