#include "arch/available.h"

#if defined(TERCEL_HAVE_SIMD128) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/simd128/simd128.h"

#include "backends/keys_part.h"
#endif
