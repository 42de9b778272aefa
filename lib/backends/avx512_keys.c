#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX512) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/avx512/avx512.h"

#include "backends/keys_part.h"
#endif
