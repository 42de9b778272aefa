#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_NO_BINARY64)
#include "arch/portable/portable.h"

#include "backends/binary64_part.h"
#endif
