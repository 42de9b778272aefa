/* All kernels of key generation, and their part of a back end's table. */
#ifndef TERCEL_MATH_NTRU_KERNELS_H
#define TERCEL_MATH_NTRU_KERNELS_H

#include "math/ntru/float_kernels.h"
#include "math/ntru/integer_kernels.h"

#define KEYGEN_KERNELS \
    .ntru = { \
        .count_above = ntru_count_above, \
        .multiply_add = ntru_multiply_add, \
        .top_words = ntru_top_words, \
        .from_small = ntru_from_small, \
        .from_limbs = ntru_from_limbs, \
        .round = ntru_round, \
        .multiply = ntru_multiply, \
        .scale = ntru_scale, \
        .norms = ntru_norms, \
        .add = ntru_add, \
        .invert = ntru_invert, \
    },

#endif
