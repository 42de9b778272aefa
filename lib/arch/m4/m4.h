/* The m4 back end: Armv7E-M and its successors, with no use of a floating-point unit. */
#ifndef TERCEL_ARCH_M4_M4_H
#define TERCEL_ARCH_M4_M4_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_M4

#define OWN_vf
#define OWN_vs
#define OWN_vf_add_sub
#define OWN_vs_reduce
#define OWN_vs_montgomery_by
#define OWN_keccak
#define OWN_chacha
#define OWN_keep_uniform_vartime
#define OWN_unpack_residues
#define OWN_decompress_vartime
#define OWN_ntt
#define OWN_base_sample
#define OWN_approx_exp
#define OWN_ntru_count_above
#define OWN_ntru_convolve_block
#define OWN_limb_arithmetic
#define OWN_slot_arithmetic
#define OWN_prime_stage
#define USES_SMALL_STACK

/* Floats are their bits, and the DSP instructions give two 16-bit lanes to a register. */
#define VS_LANES 2
#define VS_LOG_LANES 1
typedef uint64_t vf;
typedef uint32_t vs;

#include "arch/m4/float_impl.h"
#include "arch/m4/integer_impl.h"
#include "arch/m4/kernels_impl.h"
#include "arch/m4/limbs_impl.h"
#include "arch/m4/parsing_impl.h"
#include "arch/m4/sampler_impl.h"

#endif

#endif
