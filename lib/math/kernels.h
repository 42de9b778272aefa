/* Every shared kernel, compiled over the layer that was included before this file, and
 * TERCEL_KERNELS, their entries in a tercel_backend. A layer replaces a kernel by defining its own,
 * with `#define name name`, beforehand. */
#ifndef TERCEL_MATH_KERNELS_H
#define TERCEL_MATH_KERNELS_H

#include "math/backend.h"
#include "math/kernel/one_lane.h"

#include "math/kernel/decompress.h"
#include "math/kernel/keccak.h"
#include "math/kernel/ntt.h"
#include "math/kernel/residues.h"
#include "math/kernel/ring.h"
#include "math/kernel/uniform.h"

#define KERNEL(name) .name = (name),

#define VERIFY_KERNELS \
    .keccak_ways = KECCAK_WAYS, \
    KERNEL(keccak) KERNEL(keccak_many) SQUEEZE_KERNEL KERNEL(keep_uniform_vartime) \
        KERNEL(reduce_uniform) KERNEL(unpack_residues) KERNEL(decompress_vartime) KERNEL(ntt) \
            KERNEL(inverse_ntt) KERNEL(ring_scale) KERNEL(ring_multiply) KERNEL(ring_subtract) \
                KERNEL(ring_measure)

#ifdef TERCEL_VERIFY_ONLY
#define PRIVATE_KEY_KERNELS
#else
#include "math/kernel/chacha.h"
#include "math/kernel/fft.h"
#include "math/kernel/gram.h"
#define PRIVATE_KEY_KERNELS \
    .chacha_buffers = CHACHA_BUFFERS, KERNEL(chacha) KERNEL(ring_from_small) KERNEL(ring_invert) \
                                          KERNEL(fft) KERNEL(inverse_fft) KERNEL(check_basis)
#endif

#if defined(TERCEL_PROBES) && !defined(TERCEL_NO_SIGN)
#include "math/kernel/probes.h"
#define PROBE_KERNELS KERNEL(probe_sampler) KERNEL(probe_base_sampler)
#else
#define PROBE_KERNELS
#endif

#ifdef TERCEL_NO_SIGN
#define SIGN_KERNELS
#else
#include "math/kernel/compress.h"
#ifndef sample_lattice_rebuilding /* whatever replaces it replaces the tree and both walks */
#include "math/kernel/rebuilding_walk.h"
#include "math/kernel/stored_walk.h"
#else
#define LANE_WALK_KERNEL
#endif
#define SIGN_KERNELS \
    KERNEL(compressed_len) \
    KERNEL(compress_vartime) \
    KERNEL(expand_key) \
    KERNEL(sample_lattice) LANE_WALK_KERNEL KERNEL(sample_lattice_rebuilding) PROBE_KERNELS
#endif

#ifdef TERCEL_NO_KEYGEN
#define KEYGEN_KERNELS
#else
#include "math/ntru/kernels.h"
#endif

#define TERCEL_KERNELS VERIFY_KERNELS PRIVATE_KEY_KERNELS KEYGEN_KERNELS SIGN_KERNELS

#endif
