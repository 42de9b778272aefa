#include "arch/available.h"

#if defined(TERCEL_HAVE_SOFTFLOAT) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/softfloat/softfloat.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_softfloat = KEY_KERNELS;
const tercel_engines tercel_engines_softfloat = ENGINES;
const ntru_kernels tercel_keygen_kernels_softfloat = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_softfloat = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_softfloat = SEEDED_KERNELS;
#endif
