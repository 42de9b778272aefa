#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX512
#include "arch/avx512/avx512.h"

#include "backends/verify_impl.h"

const tercel_backend tercel_backend_avx512 = {
    .name = "avx512", .needs = CPU_AVX2 | CPU_AVX512, VERIFY_KERNELS(AVX512_INDEX)};

#pragma GCC diagnostic ignored "-Woverride-init"
/* clang-format off */
const tercel_backend tercel_backend_avx512_vbmi = {
    .name = "avx512", .needs = CPU_AVX2 | CPU_AVX512 | CPU_AVX512_VBMI, VERIFY_KERNELS(AVX512_INDEX),
    FUSED_KERNELS(tercel_vbmi_decompress_traced) .decompress_vartime = tercel_vbmi_decompress,
    .keep_uniform_vartime = tercel_vbmi_keep_uniform, .unpack_residues = tercel_vbmi_unpack_residues,
};
/* clang-format on */
#endif
