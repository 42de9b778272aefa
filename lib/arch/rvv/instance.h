/* Every kernel, for vectors of VECTOR_BYTES. Each instruction runs on that many bytes whatever the
 * CPU's VLEN, so the code is right on any CPU that has at least as many. */
#ifndef TERCEL_ARCH_RVV_INSTANCE_H
#define TERCEL_ARCH_RVV_INSTANCE_H

/* No assembly constraint takes a fixed-length vector here, so products cannot pass a barrier.
 * Operations that may trap are never fused either, even under -ffp-contract=fast. */
#pragma clang fp exceptions(maytrap)
#define KEEP_ROUNDED(x) ((void)0)

#include <riscv_vector.h>

#include "arch/target.h"

TARGET_BEGIN(RVV_TARGET)

#include "arch/rvv/layer.h"

#include "arch/rv64/keccak.h"
#include "arch/rvv/base_sampler.h"
#include "arch/rvv/ntt.h"
#include "arch/rvv/parsing.h"
#include "math/kernel/fft_by_three.h"

#include "math/kernels.h"

TARGET_END

#endif
