#include "arch/available.h"

#if defined(TERCEL_HAVE_RV64) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/rv64/rv64.h"

#include "backends/fixed_part.h"
#endif
