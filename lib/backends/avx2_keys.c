#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/avx2/avx2.h"

#include "backends/keys_part.h"
#endif
