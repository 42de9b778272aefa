#include "arch/available.h"

#if defined(TERCEL_HAVE_WIDE) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/wide/wide.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_wide = KEY_KERNELS;
const tercel_engines tercel_engines_wide = ENGINES;
const ntru_kernels tercel_keygen_kernels_wide = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_wide = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_wide = SEEDED_KERNELS;
#endif
