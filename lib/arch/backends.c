#include "arch/backends.h"

const tercel_backend *const tercel_backends[] = {
#ifdef TERCEL_HAVE_AVX512
    &tercel_backend_avx512,
#endif
#ifdef TERCEL_HAVE_AVX2
    &tercel_backend_avx2,
#endif
#ifdef TERCEL_HAVE_SSE2
    &tercel_backend_sse2,
#endif
#ifdef TERCEL_HAVE_NEON
    &tercel_backend_neon_sha3,
    &tercel_backend_neon,
#endif
#ifdef TERCEL_HAVE_RVV
    &tercel_backend_rvv_256,
    &tercel_backend_rvv_128,
#endif
#ifdef TERCEL_HAVE_RV64
    &tercel_backend_rv64,
#endif
#ifdef TERCEL_HAVE_M4
    &tercel_backend_m4,
#endif
#ifdef TERCEL_HAVE_PORTABLE
    &tercel_backend_portable,
#endif
#ifdef TERCEL_HAVE_SOFTFLOAT
    &tercel_backend_softfloat,
#endif
#ifdef TERCEL_HAVE_WIDE
    &tercel_backend_wide,
#endif
    NULL,
};
