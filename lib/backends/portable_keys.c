#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/portable/portable.h"

#include "backends/keys_part.h"
#endif
