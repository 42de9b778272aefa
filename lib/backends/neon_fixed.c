#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/neon/neon.h"

#include "backends/fixed_part.h"
#endif
