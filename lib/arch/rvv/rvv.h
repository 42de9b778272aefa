/* The back end for RISC-V vectors of VECTOR_BYTES, which each of its sources sets. Each instruction
 * runs on that many bytes whatever the CPU's VLEN, so the code is right on any CPU with as many. */
#ifndef TERCEL_ARCH_RVV_RVV_H
#define TERCEL_ARCH_RVV_RVV_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_RVV

#if VECTOR_BYTES == 16
#define BACKEND_TARGET "arch=+v,+zvl128b"
#else
#define BACKEND_TARGET "arch=+v,+zvl256b"
#endif

#define OWN_keep_rounded
#define OWN_vf_fma
#define OWN_vf_splat_operand
#define OWN_vf_load_i8
#define OWN_vf_load_i16
#define OWN_vf_load_i32
#define OWN_vf_load_columns
#define OWN_vs_mul_high
#define OWN_vs_dot
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_ntt
#define USES_KECCAK_IN_REGISTERS
#define USES_KECCAK_VECTORS_IN_REGISTERS
#define USES_FFT_BY_THREE
#ifndef __riscv_zbb
#define USES_KECCAK_COMPLEMENTED
#endif

/* No assembly constraint takes a fixed-length vector here, so products cannot pass a barrier.
 * Operations that may trap are never fused either, even under -ffp-contract=fast. */
#pragma clang fp exceptions(maytrap)
#define KEEP_ROUNDED(x) ((void)0)

#include <riscv_vector.h>

#include "arch/rvv/layer_impl.h"
#include "arch/rvv/ntt_impl.h"
#include "arch/rvv/parsing_impl.h"

#endif

#endif
