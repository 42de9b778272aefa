/* The back end for x86-64 CPUs since Haswell and Zen. */
#ifndef TERCEL_ARCH_AVX2_AVX2_H
#define TERCEL_ARCH_AVX2_AVX2_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX2

#define BACKEND avx2
#define BACKEND_TARGET "avx2,fma,bmi,bmi2,lzcnt,popcnt"
#define VECTOR_BYTES 32
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(vf_floor) X(vf_fma_inexact) X(vf_fnma_inexact) X(vf_load_i8) X(vf_load_i16) X(vf_load_i32) \
    X(vf_load_repeat) X(vq_load_i32) X(vq_add_product) X(vs_load_i8) \
    X(vs_load_repeat) X(vs_mul_low) X(vs_mul_high) X(vs_dot) X(vs_round_12) X(read_heads_and_runs) \
    X(keep_uniform_vartime) X(unpack_residues) X(vf_zip) X(vq_store_i32) X(vq_transpose) \
    X(vq_rotl) X(vw_rotl) X(vs_zip) X(vs_look_up) X(byte_logs) X(ntru_convolve_block) \
    X(vq_mul_halves)
/* clang-format on */

#include <immintrin.h>

#include "arch/avx2/convolve.h"
#include "arch/avx2/heads.h"
#include "arch/avx2/layer.h"
#include "arch/avx2/look_up.h"
#include "arch/avx2/parsing.h"
#include "arch/avx2/uniform.h"

#endif

#endif
