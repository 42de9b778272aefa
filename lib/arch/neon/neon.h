/* The back end for 64-bit Arm. A variant has Keccak on the SHA3 instructions. */
#ifndef TERCEL_ARCH_NEON_NEON_H
#define TERCEL_ARCH_NEON_NEON_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_NEON

#define BACKEND neon
#define VECTOR_BYTES 16
#define KECCAK_WAYS 4
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(vf_floor) X(vf_fma_inexact) X(vf_load_i32) X(vq_round) X(vq_add_product) X(vq_rotl) \
    X(vw_rotl) X(vs_look_up) X(byte_logs) X(vf_less_each) X(vs_load_i8) X(vs_dot) X(vs_reduce) \
    X(vs_montgomery_by) X(leading_zeros) X(keccak) X(keccak_many) X(keep_uniform_vartime) \
    X(unpack_residues) X(ntt_butterfly) X(fft_by_three) X(ntru_convolve_block)
/* clang-format on */

/* GCC's first scheduling pass ignores register pressure, and makes every large kernel spill. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include <arm_neon.h>

#include "arch/neon/keccak.h"
#include "arch/neon/layer.h"
#include "arch/neon/look_up.h"
#include "arch/neon/ntt.h"
#include "arch/neon/parsing.h"

#endif

#endif
