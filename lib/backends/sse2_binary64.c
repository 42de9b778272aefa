#include "arch/available.h"

#if defined(TERCEL_HAVE_SSE2) && !defined(TERCEL_NO_BINARY64)
#include "arch/sse2/sse2.h"

#include "backends/binary64_part.h"
#endif
