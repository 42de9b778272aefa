#include "arch/available.h"

#if defined(TERCEL_HAVE_PORTABLE) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/portable/portable.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_portable = KEY_KERNELS;
const tercel_engines tercel_engines_portable = ENGINES;
const ntru_kernels tercel_keygen_kernels_portable = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_portable = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_portable = SEEDED_KERNELS;
#endif
