#include "arch/available.h"

#if defined(TERCEL_HAVE_WIDE) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/wide/wide.h"

#include "backends/keys_part.h"
#endif
