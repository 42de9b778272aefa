#include "arch/available.h"

#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/m4/m4.h"

#include "backends/keys_part.h"
#endif
