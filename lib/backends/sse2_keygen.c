#include "arch/available.h"

#if defined(TERCEL_HAVE_SSE2) && !defined(TERCEL_NO_KEYGEN)
#include "arch/sse2/sse2.h"

#include "backends/keygen_part.h"
#endif
