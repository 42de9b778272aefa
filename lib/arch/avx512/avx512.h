/* The back end for x86-64 CPUs with AVX-512. */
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

#define BACKEND avx512
#define BACKEND_TARGET \
    "avx512f,avx512cd,avx512bw,avx512dq,avx512vl,avx2,fma,bmi,bmi2,lzcnt,popcnt" WHOLE_REGISTERS
#define VECTOR_BYTES 64
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(vf_floor) X(vf_fma_inexact) X(vf_fnma_inexact) X(vf_load_i8) X(vf_load_i16) X(vf_load_i32) \
    X(vf_load_repeat) X(vq_load_i32) X(vq_add_product) X(vw_load_strided) X(vs_load_i8) \
    X(vs_load_repeat) X(vs_mul_low) X(vs_mul_high) X(vs_dot) X(vs_round_12) \
    X(keep_uniform_vartime) X(unpack_residues) X(vf_fraction) X(vf_load_lane) X(base_sample) \
    X(byte_logs) X(ntru_convolve_block) X(fft_three_layers) X(keccak) X(keccak_vector_rounds) \
    X(keccak_lower_rounds) X(read_heads_and_runs) X(encode_pairs) X(vq_mul_halves) \
    X(chacha_twice)
/* clang-format on */

#include <immintrin.h>

#include "arch/avx2/convolve.h"
#include "arch/avx2/parsing.h"
#include "arch/avx512/keccak.h"
#include "arch/avx512/layer.h"
#include "arch/avx512/look_up.h"
#include "arch/avx512/parsing.h"

#endif

#endif
