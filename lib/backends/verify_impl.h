/* The kernels that verification needs, compiled over the back end whose manifest came first.
 * VERIFY_KERNELS are their entries in its tercel_backend. */
#ifndef TERCEL_BACKENDS_VERIFY_IMPL_H
#define TERCEL_BACKENDS_VERIFY_IMPL_H

#include "backends/checked_impl.h"
#include "hash/keccak_impl.h"
#include "ring/compaction_impl.h"
#include "ring/decompress_impl.h"
#include "ring/ntt_impl.h"
#include "ring/pointwise_impl.h"
#include "ring/residues_impl.h"
#include "ring/uniform_impl.h"

#if defined(USES_FUSED_KERNELS) && defined(TERCEL_HAVE_FUSED_KERNELS)
#include "hash/lanes_impl.h"
#include "ring/fused_impl.h"
#define FUSED_KERNELS(decompress) \
    .fused = \
        &(const tercel_fused_kernels){start_lanes, squeeze_lanes, decompress, measure_equation},
#else
#define FUSED_KERNELS(decompress)
#endif

BACKEND_END

/* clang-format off */
#ifdef TERCEL_PLATFORM_KECCAK
#include "tercel/hooks.h"
#define KECCAK_KERNELS .keccak_ways = 1, .keccak = tercel_platform_keccak
#else
#define KECCAK_KERNELS \
    .keccak_ways = KECCAK_WAYS, .keccak = keccak, .keccak_many = keccak_many, \
    .transfer_many = TRANSFER_KERNEL
#endif

#define VERIFY_KERNELS(own_index) \
    FUSED_KERNELS(decompress_traced_vartime) .compact_point = compact_point, \
    KECCAK_KERNELS, .keep_uniform_vartime = keep_uniform_vartime, \
    .reduce_uniform = CHECKED(reduce_uniform), .unpack_residues = unpack_residues, \
    .decompress_vartime = CHECKED(decompress_vartime), .ntt = ntt, \
    .inverse_ntt = CHECKED(inverse_ntt), .ring_scale = CHECKED(ring_scale), \
    .ring_multiply = CHECKED(ring_multiply), .ring_subtract = CHECKED(ring_subtract), \
    .ring_measure = CHECKED(ring_measure), .index = (own_index)
/* clang-format on */

#endif
