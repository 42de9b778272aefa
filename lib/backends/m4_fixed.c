#include "arch/available.h"

#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/m4/m4.h"

#include "backends/fixed_part.h"
#endif
