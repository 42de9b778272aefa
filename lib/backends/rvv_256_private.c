#include "arch/available.h"

#if defined(TERCEL_HAVE_RVV) && !defined(TERCEL_VERIFY_ONLY)
#define VECTOR_BYTES 32
#include "arch/rvv/rvv.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_rvv_256 = KEY_KERNELS;
const tercel_engines tercel_engines_rvv_256 = ENGINES;
const ntru_kernels tercel_keygen_kernels_rvv_256 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_rvv_256 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_rvv_256 = SEEDED_KERNELS;
#endif
