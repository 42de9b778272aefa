#include "arch/available.h"

#if defined(TERCEL_HAVE_WIDE) && !defined(TERCEL_NO_BINARY64)
#include "arch/wide/wide.h"

#include "backends/binary64_part.h"
#endif
