#include "arch/available.h"

#if defined(TERCEL_HAVE_SIMD128) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/simd128/simd128.h"

#include "backends/fixed_part.h"
#endif
