#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_NO_KEYGEN)
#include "arch/avx2/avx2.h"

#include "backends/keygen_part.h"
#endif
