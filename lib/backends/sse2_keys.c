#include "arch/available.h"

#if defined(TERCEL_HAVE_SSE2) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/sse2/sse2.h"

#include "backends/keys_part.h"
#endif
