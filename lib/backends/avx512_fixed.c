#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX512) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/avx512/avx512.h"

#include "backends/fixed_part.h"
#endif
