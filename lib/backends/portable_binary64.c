#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_NO_SIGN)
#include "arch/portable/portable.h"

#include "backends/binary64_part.h"
#endif
