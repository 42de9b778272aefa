#include "arch/available.h"

#if defined(TERCEL_HAVE_SIMD128) && !defined(TERCEL_NO_KEYGEN)
#include "arch/simd128/simd128.h"

#include "backends/keygen_part.h"
#endif
