#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX512) && !defined(TERCEL_NO_BINARY64)
#include "arch/avx512/avx512.h"

#include "backends/binary64_part.h"
#endif
