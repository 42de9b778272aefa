#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_NO_BINARY64)
#include "arch/softfloat/softfloat.h"

#include "backends/binary64_part.h"
#endif
