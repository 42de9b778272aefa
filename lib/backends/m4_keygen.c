#include "arch/available.h"

#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_KEYGEN)
#include "arch/m4/m4.h"

#include "backends/keygen_part.h"
#endif
