#include "arch/available.h"

#if defined(TERCEL_HAVE_RV64) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/rv64/rv64.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_rv64 = KEY_KERNELS;
const tercel_engines tercel_engines_rv64 = ENGINES;
const ntru_kernels tercel_keygen_kernels_rv64 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_rv64 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_rv64 = SEEDED_KERNELS;
#endif
