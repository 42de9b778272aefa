#include "arch/available.h"

#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_BINARY64) && !defined(TERCEL_ACCELERATOR_ENGINE)
#include "arch/m4/m4.h"

#include "backends/binary64_part.h"
#endif
