#include "arch/available.h"

#if defined(TERCEL_HAVE_RV64) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/rv64/rv64.h"

#include "backends/keys_part.h"
#endif
