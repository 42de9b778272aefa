#include "arch/available.h"

#if defined(TERCEL_HAVE_RVV) && !defined(TERCEL_NO_FIXED_POINT)
#define VECTOR_BYTES 16
#include "arch/rvv/rvv.h"

#include "backends/fixed_part.h"
#endif
