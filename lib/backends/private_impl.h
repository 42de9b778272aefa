/* All that handles private keys, compiled over the back end whose manifest came first. The macros
 * below are its tables; what a build leaves out is NULL in them. */
#ifndef TERCEL_BACKENDS_PRIVATE_IMPL_H
#define TERCEL_BACKENDS_PRIVATE_IMPL_H

#include "engine/engine.h"
#include "hash/chacha_impl.h"
#include "hash/checksum_impl.h"
#include "ntru/fresh_kernels.h"
#include "ring/compress_impl.h"
#include "ring/invert_impl.h"

/* clang-format off */
#ifdef TERCEL_ONLY_INTEGERS
#include "engine/fixed/check_impl.h"
#define CHECK_BASIS check_basis_in_integers
#else
#include "engine/binary64/gram_impl.h"
#define CHECK_BASIS check_basis
#endif

#ifdef TERCEL_NO_SIGN
#define SIGNING_KERNELS
#else
#define SIGNING_KERNELS \
    .extend_checksum = extend_checksum_in_lanes, .compressed_len = compressed_len, \
    .compress_vartime = compress_vartime
#endif

#define KEY_KERNELS { \
    .chacha_buffers = CHACHA_BUFFERS, .chacha = chacha, .chacha_twice = CHACHA_TWICE, \
    .ring_from_small = ring_from_small, .ring_invert = ring_invert, .check_basis = CHECK_BASIS, \
    SIGNING_KERNELS}

#ifdef TERCEL_HAVE_REFERENCE_ENGINE
#include "engine/binary64/engine_impl.h"
#define REFERENCE_ENGINE &reference_engine
#else
#define REFERENCE_ENGINE NULL
#endif

#ifdef TERCEL_NO_FIXED_POINT
#define FIXED_ENGINE NULL
#else
#include "engine/fixed/engine_impl.h"
#define FIXED_ENGINE &fixed_engine
#endif

#ifdef TERCEL_HAVE_ROUNDING_ENGINE
#include "engine/rounding/engine_impl.h"
#define ROUNDING_ENGINE &rounding_engine
#else
#define ROUNDING_ENGINE NULL
#endif

#define ENGINES { \
    .rounding = ROUNDING_ENGINE, .reference = REFERENCE_ENGINE, .fixed = FIXED_ENGINE, \
    .fastest = FLOATS_ARE_IN_HARDWARE ? TERCEL_FLAG_ROUNDING : TERCEL_FLAG_FIXED_POINT}

#ifdef TERCEL_NO_KEYGEN
#define KEYGEN_KERNELS {0}
#define FRESH_KERNELS {0}
#define SEEDED_KERNELS {0}
#else
#include "ntru/float_kernels_impl.h"
#include "ntru/fresh_integers_impl.h"
#include "ntru/fresh_slots_impl.h"
#include "ntru/integer_kernels_impl.h"
#define KEYGEN_KERNELS { \
    .count_above = ntru_count_above, .from_small = ntru_from_small, .from_limbs = ntru_from_limbs, \
    .round = ntru_round, .multiply = ntru_multiply, .scale = ntru_scale, .norms = ntru_norms, \
    .add = ntru_add, .invert = ntru_invert, .prefers_fft = FLOATS_ARE_IN_HARDWARE, .fft = fft, \
    .inverse_fft = inverse_fft}
#define FRESH_KERNELS { \
    .draw_from_words = fresh_draw_from_words, .add_product = fresh_add_product, \
    .carry = fresh_carry, .from_fraction = fresh_from_fraction, \
    .keep_fractions = fresh_keep_fractions, .slot_norm = fresh_slot_norm, \
    .slot_lift = fresh_slot_lift, .slot_quotient = fresh_slot_quotient, \
    .slot_reduced_F = fresh_slot_reduced_F, .slot_G = fresh_slot_G}
#define SEEDED_KERNELS {.multiply_add = ntru_multiply_add, .top_words = ntru_top_words}
#endif
/* clang-format on */

BACKEND_END

#endif
