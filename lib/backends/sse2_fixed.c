#include "arch/available.h"

#if defined(TERCEL_HAVE_SSE2) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/sse2/sse2.h"

#include "backends/fixed_part.h"
#endif
