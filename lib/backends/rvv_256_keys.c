#include "arch/available.h"

#if defined(TERCEL_HAVE_RVV) && !defined(TERCEL_VERIFY_ONLY)
#define VECTOR_BYTES 32
#include "arch/rvv/rvv.h"

#include "backends/keys_part.h"
#endif
