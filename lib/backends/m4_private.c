#include "arch/available.h"

#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/m4/m4.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_m4 = KEY_KERNELS;
const tercel_engines tercel_engines_m4 = ENGINES;
const ntru_kernels tercel_keygen_kernels_m4 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_m4 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_m4 = SEEDED_KERNELS;
#endif
