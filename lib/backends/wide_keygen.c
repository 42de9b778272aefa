#include "arch/available.h"

#if defined(TERCEL_HAVE_WIDE) && !defined(TERCEL_NO_KEYGEN)
#include "arch/wide/wide.h"

#include "backends/keygen_part.h"
#endif
