/* The operations of ring/ntt_blocks_impl.h and fused_impl.h, which stay within blocks of 16 bytes.
 * The avx512 back end shares them. */
#ifndef TERCEL_ARCH_AVX2_BLOCKS_IMPL_H
#define TERCEL_ARCH_AVX2_BLOCKS_IMPL_H

#include "arch/contract.h"

#if VECTOR_BYTES == 64
typedef __m512i x86_vector;
#define X86(operation) _mm512_##operation
#define ODD_LANES_FROM(even, odd) _mm512_mask_blend_epi16(0xAAAAAAAA, even, odd)
#else
typedef __m256i x86_vector;
#define X86(operation) _mm256_##operation
#define ODD_LANES_FROM(even, odd) _mm256_blend_epi16(even, odd, 0xAA)
#endif

FORCE_INLINE vs vs_mul_rounded(vs a, vs b) {
    return (vs)X86(mulhrs_epi16)((x86_vector)a, (x86_vector)b);
}

FORCE_INLINE vs vs_max_abs(vs largest, vs a) {
    return (vs)X86(max_epi16)((x86_vector)largest, X86(abs_epi16)((x86_vector)a));
}

FORCE_INLINE void vs_transpose_blocks(vs rows[8]) {
    x86_vector pairs[8], fours[8];
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        pairs[i] = X86(unpacklo_epi16)((x86_vector)rows[i], (x86_vector)rows[i + 1]);
        pairs[i + 1] = X86(unpackhi_epi16)((x86_vector)rows[i], (x86_vector)rows[i + 1]);
    }
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        const size_t from = i / 4 * 4 + i / 2 % 2;
        fours[i] = X86(unpacklo_epi32)(pairs[from], pairs[from + 2]);
        fours[i + 1] = X86(unpackhi_epi32)(pairs[from], pairs[from + 2]);
    }
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        rows[i] = (vs)X86(unpacklo_epi64)(fours[i / 2], fours[i / 2 + 4]);
        rows[i + 1] = (vs)X86(unpackhi_epi64)(fours[i / 2], fours[i / 2 + 4]);
    }
}

/* Coefficient k is the sum of a_j e_(8 + k - j), where e is `wrapped` and then b. Each pair of a,
 * reversed, meets one window of e for the even k and the next for the odd. */
FORCE_INLINE void vs_convolve_blocks(vs *low, vs *high, vs a, vs b, vs wrapped) {
#define PAIR_OF_A(j) \
    X86(shuffle_epi8)((x86_vector)a, X86(set1_epi32)(0x01000302 + 0x02020202 * (j)))
#define WINDOW(first) X86(alignr_epi8)((x86_vector)b, (x86_vector)wrapped, 2 * (first))
    const vs pairs[4] = {(vs)PAIR_OF_A(0), (vs)PAIR_OF_A(2), (vs)PAIR_OF_A(4), (vs)PAIR_OF_A(6)};
    const vw even = (vs_dot(pairs[0], (vs)WINDOW(7)) + vs_dot(pairs[1], (vs)WINDOW(5))) +
                    (vs_dot(pairs[2], (vs)WINDOW(3)) + vs_dot(pairs[3], (vs)WINDOW(1)));
    const vw odd = (vs_dot(pairs[0], b) + vs_dot(pairs[1], (vs)WINDOW(6))) +
                   (vs_dot(pairs[2], (vs)WINDOW(4)) + vs_dot(pairs[3], (vs)WINDOW(2)));
    *low = (vs)ODD_LANES_FROM((x86_vector)even, (x86_vector)(odd << 16));
    *high = (vs)ODD_LANES_FROM((x86_vector)(even >> 16), (x86_vector)odd);
#undef PAIR_OF_A
#undef WINDOW
}

#endif
