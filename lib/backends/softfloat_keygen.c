#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_NO_KEYGEN)
#include "arch/softfloat/softfloat.h"

#include "backends/keygen_part.h"
#endif
