#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/avx2/avx2.h"

#include "backends/fixed_part.h"
#endif
