/* The kernels that verification needs, compiled over the back end whose manifest came first.
 * VERIFY_KERNELS are their entries in its tercel_backend. */
#ifndef TERCEL_BACKENDS_VERIFY_PART_H
#define TERCEL_BACKENDS_VERIFY_PART_H

#include "backends/checked.h"
#include "hash/keccak.h"
#include "ring/decompress.h"
#include "ring/ntt.h"
#include "ring/pointwise.h"
#include "ring/residues.h"
#include "ring/uniform.h"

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

#define VERIFY_KERNELS \
    KECCAK_KERNELS, .keep_uniform_vartime = keep_uniform_vartime, \
    .reduce_uniform = CHECKED(reduce_uniform), .unpack_residues = unpack_residues, \
    .decompress_vartime = CHECKED(decompress_vartime), .ntt = ntt, \
    .inverse_ntt = CHECKED(inverse_ntt), .ring_scale = CHECKED(ring_scale), \
    .ring_multiply = CHECKED(ring_multiply), .ring_subtract = CHECKED(ring_subtract), \
    .ring_measure = CHECKED(ring_measure), .index = OF_BACKEND(BACKEND_INDEX_)
/* clang-format on */

#endif
