#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/neon/neon.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_neon = KEY_KERNELS;
const tercel_engines tercel_engines_neon = ENGINES;
const ntru_kernels tercel_keygen_kernels_neon = KEYGEN_KERNELS;
#endif
