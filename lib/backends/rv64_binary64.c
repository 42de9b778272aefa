#include "arch/available.h"

#if defined(TERCEL_HAVE_RV64) && !defined(TERCEL_NO_BINARY64)
#include "arch/rv64/rv64.h"

#include "backends/binary64_part.h"
#endif
