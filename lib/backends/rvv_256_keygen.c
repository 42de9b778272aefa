#include "arch/available.h"

#if defined(TERCEL_HAVE_RVV) && !defined(TERCEL_NO_KEYGEN)
#define VECTOR_BYTES 32
#include "arch/rvv/rvv.h"

#include "backends/keygen_part.h"
#endif
