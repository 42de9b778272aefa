#include "arch/available.h"

#if defined(TERCEL_HAVE_RV64) && !defined(TERCEL_NO_KEYGEN)
#include "arch/rv64/rv64.h"

#include "backends/keygen_part.h"
#endif
