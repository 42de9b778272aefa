/* The back end for x86-64 CPUs since Haswell and Zen. */
#ifndef TERCEL_ARCH_AVX2_AVX2_H
#define TERCEL_ARCH_AVX2_AVX2_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX2

#define BACKEND_TARGET "avx2,fma,bmi,bmi2,lzcnt,popcnt"
#define VECTOR_BYTES 32
#define KECCAK_WAYS 8

#define OWN_vf_floor
#define OWN_vf_round
#define OWN_vf_fma
#define OWN_vf_fma_alternating
#define OWN_vf_load_i8
#define OWN_vf_load_i16
#define OWN_vf_load_i32
#define OWN_vf_load_repeat
#define OWN_vq_load_i32
#define OWN_vq_add_product
#define OWN_vs_load_i8
#define OWN_vs_load_repeat
#define OWN_vs_mul_low
#define OWN_vs_mul_high
#define OWN_vs_dot
#define OWN_vs_round_12
#define OWN_decompress_vartime
#define OWN_keccak_vector_rounds
#define OWN_keccak_lower_rounds
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_vf_zip
#define OWN_vq_store_i32
#define OWN_vq_transpose
#define OWN_vq_rotl
#define OWN_vw_rotl
#define OWN_vs_zip
#define OWN_vb_look_up
#define USES_CHACHA_TWICE
#define OWN_ntru_convolve_block
#define OWN_vq_mul_halves
#define USES_FUSED_KERNELS

#include <immintrin.h>

#include "arch/avx2/blocks_impl.h"
#include "arch/avx2/convolve_impl.h"
#include "arch/avx2/heads_impl.h"
#include "arch/avx2/keccak_impl.h"
#include "arch/avx2/layer_impl.h"
#include "arch/avx2/parsing_impl.h"
#include "arch/avx2/uniform_impl.h"

#endif

#endif
