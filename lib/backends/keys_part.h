/* The kernels that key generation and signing share, over the back end whose manifest came first.
 */
#ifndef TERCEL_BACKENDS_KEYS_PART_H
#define TERCEL_BACKENDS_KEYS_PART_H

#ifdef TERCEL_ONLY_INTEGERS
#include "engine/fixed/shared.h"
#else
#include "engine/binary64/fft_by_three.h"
#include "engine/binary64/gram.h"
#endif

#include "hash/chacha.h"
#include "ring/invert.h"

#ifndef TERCEL_NO_SIGN
#include "ring/compress.h"
#endif

BACKEND_END

const tercel_key_kernels OF_BACKEND(tercel_key_kernels_) = {
    .chacha_buffers = CHACHA_BUFFERS,
    .chacha = chacha,
#if REPLACED(chacha_twice)
    .chacha_twice = chacha_twice,
#endif
    .ring_from_small = ring_from_small,
    .ring_invert = ring_invert,
#ifdef TERCEL_ONLY_INTEGERS
    .check_basis = FIXED_CHECK_BASIS,
#else
    .check_basis = check_basis,
#endif
#ifndef TERCEL_NO_SIGN
    .compressed_len = compressed_len,
    .compress_vartime = compress_vartime,
#endif
};

#endif
