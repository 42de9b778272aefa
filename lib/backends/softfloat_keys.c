#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/softfloat/softfloat.h"

#include "backends/keys_part.h"
#endif
