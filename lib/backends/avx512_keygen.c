#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX512) && !defined(TERCEL_NO_KEYGEN)
#include "arch/avx512/avx512.h"

#include "backends/keygen_part.h"
#endif
