#include "arch/available.h"

#if defined(TERCEL_HAVE_SIMD128) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/simd128/simd128.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_simd128 = KEY_KERNELS;
const tercel_engines tercel_engines_simd128 = ENGINES;
const ntru_kernels tercel_keygen_kernels_simd128 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_simd128 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_simd128 = SEEDED_KERNELS;
#endif
