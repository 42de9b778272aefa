#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/softfloat/softfloat.h"

#include "backends/fixed_part.h"
#endif
