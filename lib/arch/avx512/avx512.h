/* The back end for x86-64 CPUs with AVX-512. A variant parses with VBMI and VBMI2. */
#ifndef TERCEL_ARCH_AVX512_AVX512_H
#define TERCEL_ARCH_AVX512_AVX512_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX512

/* To these versions 512-bit registers are a separate feature, which a CPU option can turn off. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define WHOLE_REGISTERS ",evex512"
#else
#define WHOLE_REGISTERS
#endif

#ifdef WITH_VBMI
#define BYTE_INSTRUCTIONS ",avx512vbmi,avx512vbmi2"
#else
#define BYTE_INSTRUCTIONS
#endif

#define BACKEND_TARGET \
    "avx512f,avx512cd,avx512bw,avx512dq,avx512vl,avx2,fma,bmi,bmi2,lzcnt,popcnt" BYTE_INSTRUCTIONS \
        WHOLE_REGISTERS
#define VECTOR_BYTES 64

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
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_vb_look_up
#define OWN_ntru_convolve_block
#define OWN_keccak
#define OWN_keccak_vector_rounds
#define OWN_keccak_lower_rounds
#define OWN_decompress_vartime
#define OWN_encode_pairs
#define OWN_vq_mul_halves
#define USES_FFT_THREE_STAGES
#define USES_CHACHA_TWICE
#define USES_FUSED_KERNELS

#include <immintrin.h>

#include "arch/avx512/vbmi.h"

#include "arch/avx2/blocks_impl.h"
#include "arch/avx2/convolve_impl.h"
#include "arch/avx512/encoder_impl.h"
#include "arch/avx512/keccak_impl.h"
#include "arch/avx512/layer_impl.h"

#ifdef WITH_VBMI
#include "arch/avx512/bytes_impl.h"
#else
#include "arch/avx2/heads_impl.h"
#include "arch/avx2/uniform_impl.h"
#endif

#endif

#endif
