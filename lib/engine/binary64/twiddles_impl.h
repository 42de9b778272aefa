/* The roots of unity of the FFT, and of split and merge. */
#ifndef TERCEL_ENGINE_BINARY64_TWIDDLES_IMPL_H
#define TERCEL_ENGINE_BINARY64_TWIDDLES_IMPL_H

#include "arch/complex_impl.h"
#include "engine/binary64/tables.h"

/* Lane i is the twiddle of block t + i mod count. count is a constant power of two dividing t. */
FORCE_INLINE vc twiddles(size_t t, size_t count) {
#if VF_LANES > 1
    if (count > 1) {
        vf pairs = vf_load_repeat(tercel_fft_twiddles + t, count);
        return (vc){vf_negate_odd(pairs), vf_swap_pairs(pairs)};
    }
#endif
    (void)count;
    return (vc){vf_splat(tercel_fft_twiddles[t] ^ (f64)t << 63),
                vf_splat(tercel_fft_twiddles[t ^ 1])};
}

#endif
