#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_NO_KEYGEN)
#include "arch/portable/portable.h"

#include "backends/keygen_part.h"
#endif
