#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_NO_BINARY64)
#include "arch/neon/neon.h"

#include "backends/binary64_part.h"
#endif
