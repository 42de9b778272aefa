#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_NO_BINARY64)
#include "arch/avx2/avx2.h"

#include "backends/binary64_part.h"
#endif
