/* The back end for x86-64 CPUs with AVX-512. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_AVX512

#include <immintrin.h>

#include "arch/target.h"

TARGET_BEGIN("avx512f,avx512bw,avx512dq,avx512vl,avx2,fma,bmi,bmi2,lzcnt,popcnt")

#include "arch/avx512/layer.h"

#include "arch/avx512/keccak.h"
#include "arch/avx512/parsing.h"

#include "arch/avx2/parsing.h"

#include "math/kernels.h"

TARGET_END

const tercel_backend tercel_backend_avx512 = {
    .name = "avx512", .needs = CPU_AVX2 | CPU_AVX512, TERCEL_KERNELS};

#endif
