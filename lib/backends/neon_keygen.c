#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_NO_KEYGEN)
#include "arch/neon/neon.h"

#include "backends/keygen_part.h"
#endif
