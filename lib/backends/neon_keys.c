#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/neon/neon.h"

#include "backends/keys_part.h"
#endif
