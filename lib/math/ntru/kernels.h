/* All kernels of key generation, and their part of a back end's table. */
#ifndef TERCEL_MATH_NTRU_KERNELS_H
#define TERCEL_MATH_NTRU_KERNELS_H

#include "math/ntru/float_kernels.h"
#include "math/ntru/integer_kernels.h"

#define NTRU_KERNEL(name) .ntru.name = ntru_##name,

#define KEYGEN_KERNELS \
    NTRU_KERNEL(count_above) \
    NTRU_KERNEL(multiply_add) \
    NTRU_KERNEL(top_words) \
    NTRU_KERNEL(from_small) NTRU_KERNEL(from_limbs) NTRU_KERNEL(round) NTRU_KERNEL(multiply) \
        NTRU_KERNEL(scale) NTRU_KERNEL(norms) NTRU_KERNEL(add) NTRU_KERNEL(invert)

#endif
