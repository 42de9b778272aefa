/* The back end for x86-64 CPUs since Haswell and Zen. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_AVX2

#include <immintrin.h>

#include "arch/target.h"

TARGET_BEGIN("avx2,fma,bmi,bmi2,lzcnt,popcnt")

#include "arch/avx2/layer.h"
#include "arch/avx2/parsing.h"

#include "math/kernels.h"

TARGET_END

const tercel_backend tercel_backend_avx2 = {.name = "avx2", .needs = CPU_AVX2, TERCEL_KERNELS};

#endif
