/* The back end for RISC-V vectors of VECTOR_BYTES, which each of its sources sets. Each instruction
 * runs on that many bytes whatever the CPU's VLEN, so the code is right on any CPU with as many. */
#ifndef TERCEL_ARCH_RVV_RVV_H
#define TERCEL_ARCH_RVV_RVV_H

#include "arch/available.h"
#include "arch/rv64/without_zbb.h"

#ifdef TERCEL_HAVE_RVV

#if VECTOR_BYTES == 16
#define BACKEND rvv_128
#define BACKEND_TARGET "arch=+v,+zvl128b"
#else
#define BACKEND rvv_256
#define BACKEND_TARGET "arch=+v,+zvl256b"
#endif

/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(keep_rounded) X(vf_fma_inexact) X(vf_splat_operand) X(vf_load_i8) X(vf_load_i16) \
    X(vf_load_i32) X(vf_load_columns) X(vs_mul_high) X(vs_dot) X(keccak_in_registers) \
    X(keccak_vectors_in_registers) X(keep_uniform_vartime) X(unpack_residues) X(ntt) \
    X(fft_by_three) X(parse_trials) \
    WITHOUT_ZBB(X(keccak_complemented))
/* clang-format on */

/* No assembly constraint takes a fixed-length vector here, so products cannot pass a barrier.
 * Operations that may trap are never fused either, even under -ffp-contract=fast. */
#pragma clang fp exceptions(maytrap)
#define KEEP_ROUNDED(x) ((void)0)

#include <riscv_vector.h>

#include "arch/rvv/base_sampler.h"
#include "arch/rvv/layer.h"
#include "arch/rvv/ntt.h"
#include "arch/rvv/parsing.h"

#endif

#endif
