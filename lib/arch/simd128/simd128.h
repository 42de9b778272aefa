/* The back end for WebAssembly's 128-bit SIMD. It uses nothing of relaxed SIMD, whose results
 * depend on the host. */
#ifndef TERCEL_ARCH_SIMD128_SIMD128_H
#define TERCEL_ARCH_SIMD128_SIMD128_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SIMD128

#define VECTOR_BYTES 16

#define OWN_keep_rounded
#define OWN_vf_floor
#define OWN_vf_load_i32
#define OWN_vq_add_product
#define OWN_vs_mul_high
#define OWN_vs_dot
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_ntt_butterfly
#define OWN_ntt_load_twiddles
#define USES_KECCAK_IN_REGISTERS
#define USES_KECCAK_VECTORS_IN_REGISTERS

/* The instruction set has no fused operation. */
#define KEEP_ROUNDED(x) ((void)0)

#include <wasm_simd128.h>

#include "arch/simd128/layer_impl.h"
#include "arch/simd128/ntt_impl.h"
#include "arch/simd128/parsing_impl.h"

#endif

#endif
