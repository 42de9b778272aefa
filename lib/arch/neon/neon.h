/* The back end for 64-bit Arm. Two variants have Keccak on the SHA3 instructions. */
#ifndef TERCEL_ARCH_NEON_NEON_H
#define TERCEL_ARCH_NEON_NEON_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_NEON

#define VECTOR_BYTES 16
#define KECCAK_WAYS 4

#define OWN_vf_floor
#define OWN_vf_round
#define OWN_vf_fma
#define OWN_vf_load_i32
#define OWN_vq_round
#define OWN_vq_add_product
#define OWN_vq_rotl
#define OWN_vw_rotl
#define OWN_vb_look_up
#define OWN_vs_load_i8
#define OWN_vs_dot
#define OWN_vs_reduce
#define OWN_vs_montgomery_by
#define OWN_decompress_vartime
#define OWN_keccak
#define OWN_keccak_many
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_ntt_butterfly
#define OWN_ntru_convolve_block
#define USES_FFT_BY_THREE

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include <arm_neon.h>

#include "arch/neon/keccak_impl.h"
#include "arch/neon/layer_impl.h"
#include "arch/neon/ntt_impl.h"
#include "arch/neon/parsing_impl.h"

#endif

#endif
