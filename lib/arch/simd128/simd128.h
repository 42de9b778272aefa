/* The back end for WebAssembly's 128-bit SIMD. It uses nothing of relaxed SIMD, whose results
 * depend on the host. */
#ifndef TERCEL_ARCH_SIMD128_SIMD128_H
#define TERCEL_ARCH_SIMD128_SIMD128_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SIMD128

#define BACKEND simd128
#define VECTOR_BYTES 16
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(keep_rounded) X(keccak_in_registers) X(keccak_vectors_in_registers) X(vf_floor) \
    X(vf_load_i32) X(vq_add_product) X(vw_load_strided) X(vs_mul_high) X(vs_dot) \
    X(keep_uniform_vartime) X(unpack_residues) X(ntt_butterfly) X(ntt_load_twiddles)
/* clang-format on */

/* The instruction set has no fused operation. */
#define KEEP_ROUNDED(x) ((void)0)

#include <wasm_simd128.h>

#include "arch/simd128/layer.h"
#include "arch/simd128/ntt.h"
#include "arch/simd128/parsing.h"

#endif

#endif
