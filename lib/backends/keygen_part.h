/* The kernels of key generation, over the back end whose manifest came first. */
#ifndef TERCEL_BACKENDS_KEYGEN_PART_H
#define TERCEL_BACKENDS_KEYGEN_PART_H

#include "engine/binary64/shared.h"
#include "ntru/float_kernels.h"
#include "ntru/integer_kernels.h"

BACKEND_END

const ntru_kernels OF_BACKEND(tercel_ntru_kernels_) = {
    .count_above = ntru_count_above,
    .multiply_add = ntru_multiply_add,
    .top_words = ntru_top_words,
    .from_small = ntru_from_small,
    .from_limbs = ntru_from_limbs,
    .round = ntru_round,
    .multiply = ntru_multiply,
    .scale = ntru_scale,
    .norms = ntru_norms,
    .add = ntru_add,
    .invert = ntru_invert,
    .prefers_fft = !REPLACED(vf),
    .fft = FFT,
    .inverse_fft = INVERSE_FFT,
};

#endif
