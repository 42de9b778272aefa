#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX512
#include "arch/avx512/avx512.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_avx512 = {
    .name = "avx512", .needs = CPU_AVX2 | CPU_AVX512, VERIFY_KERNELS(AVX512_INDEX)};
#endif
