#include "arch/available.h"

#if defined(TERCEL_HAVE_RVV) && !defined(TERCEL_NO_BINARY64)
#define VECTOR_BYTES 16
#include "arch/rvv/rvv.h"

#include "backends/binary64_part.h"
#endif
