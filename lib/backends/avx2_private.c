#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX2) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/avx2/avx2.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_avx2 = KEY_KERNELS;
const tercel_engines tercel_engines_avx2 = ENGINES;
const ntru_kernels tercel_keygen_kernels_avx2 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_avx2 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_avx2 = SEEDED_KERNELS;
#endif
