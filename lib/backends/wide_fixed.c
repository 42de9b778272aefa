#include "arch/available.h"

#if defined(TERCEL_HAVE_WIDE) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/wide/wide.h"

#include "backends/fixed_part.h"
#endif
