#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_NO_FIXED_POINT)
#include "arch/portable/portable.h"

#include "backends/fixed_part.h"
#endif
