#include "arch/available.h"

#if defined(TERCEL_HAVE_SSE2) && !defined(TERCEL_NO_SIGN)
#include "arch/sse2/sse2.h"

#include "backends/binary64_part.h"
#endif
