#include "arch/available.h"

#if defined(TERCEL_HAVE_SIMD128) && !defined(TERCEL_NO_BINARY64)
#include "arch/simd128/simd128.h"

#include "backends/binary64_part.h"
#endif
