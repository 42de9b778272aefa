/* The m4 back end: Armv7E-M and its successors, with no use of a floating-point unit. */
#ifndef TERCEL_ARCH_M4_M4_H
#define TERCEL_ARCH_M4_M4_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_M4

#define BACKEND m4
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(vf) X(vs) X(vf_add_sub) X(vs_reduce) X(vs_montgomery_by) X(small_stack) X(keccak) \
    X(chacha) X(keep_uniform_vartime) X(unpack_residues) X(decompress_vartime) X(ntt) \
    X(base_sample) X(approx_exp) X(ntru_count_above) X(ntru_convolve_block) X(limb_arithmetic)
/* clang-format on */

/* Floats are their bits, and the DSP instructions give two 16-bit lanes to a register. */
#define VS_LANES 2
#define VS_LOG_LANES 1
typedef uint64_t vf;
typedef uint32_t vs;

#include "arch/m4/float.h"
#include "arch/m4/integer.h"
#include "arch/m4/kernels.h"
#include "arch/m4/limbs.h"
#include "arch/m4/parsing.h"
#include "arch/m4/sampler.h"

#endif

#endif
