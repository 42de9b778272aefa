#include "arch/available.h"

#if defined(TERCEL_HAVE_NEON) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/neon/neon.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_neon = KEY_KERNELS;
const tercel_engines tercel_engines_neon = ENGINES;
const ntru_kernels tercel_keygen_kernels_neon = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_neon = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_neon = SEEDED_KERNELS;
#endif
