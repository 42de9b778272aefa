#include "arch/available.h"

#if defined(TERCEL_HAVE_AVX512) && !defined(TERCEL_VERIFY_ONLY)
#include "arch/avx512/avx512.h"

#include "backends/private_impl.h"

const tercel_key_kernels tercel_key_kernels_avx512 = KEY_KERNELS;
const tercel_engines tercel_engines_avx512 = ENGINES;
const ntru_kernels tercel_keygen_kernels_avx512 = KEYGEN_KERNELS;
const fresh_kernels tercel_fresh_kernels_avx512 = FRESH_KERNELS;
const seeded_kernels tercel_seeded_kernels_avx512 = SEEDED_KERNELS;
#endif
