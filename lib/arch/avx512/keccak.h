/* Keccak-f[1600] with three-input logic and vector rotations: 90 instructions a round, half the
 * scalar count. One state takes a 128-bit register for each word, since Intel's cores give narrow
 * vectors a third port. */
#ifndef TERCEL_ARCH_AVX512_KECCAK_H
#define TERCEL_ARCH_AVX512_KECCAK_H

#include "arch/contract.h"
#include "arch/keccak_rho.h"

typedef uint64_t keccak_word __attribute__((vector_size(16)));

ALWAYS_INLINE keccak_word xor3_narrow(keccak_word a, keccak_word b, keccak_word c) {
    return (keccak_word)_mm_ternarylogic_epi64((__m128i)a, (__m128i)b, (__m128i)c, 0x96);
}

ALWAYS_INLINE vq xor3_wide(vq a, vq b, vq c) {
    return (vq)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
}

/* Column by column, 31 values are live at most. The barrier holds the compiler to that order. */
#define IN_THIS_ORDER(a) __asm__("" : "+v"(a))

#define DEFINE_ROUNDS(name, word, xor3) \
    ALWAYS_INLINE void name##_once(word out[25], const word in[25], size_t round) { \
        word parity[5], rotated[25]; \
        UNROLL for (size_t x = 0; x < 5; x++) { \
            word sum = xor3(xor3(in[x], in[x + 5], in[x + 10]), in[x + 15], in[x + 20]); \
            IN_THIS_ORDER(sum); \
            parity[x] = sum; \
        } \
        UNROLL for (size_t x = 0; x < 5; x++) { \
            const word right = KECCAK_ROTATED(parity[(x + 1) % 5], 1); \
            UNROLL for (size_t i = x; i < 25; i += 5) { \
                word a = xor3(in[i], parity[(x + 4) % 5], right); \
                a = KECCAK_ROTATED(a, keccak_rho[i]); \
                IN_THIS_ORDER(a); \
                rotated[i] = a; \
            } \
        } \
        UNROLL for (size_t i = 0; i < 25; i++) { \
            const size_t next = i - i % 5 + (i + 1) % 5, after = i - i % 5 + (i + 2) % 5; \
            word a = \
                rotated[PI_SOURCE(i)] ^ (~rotated[PI_SOURCE(next)] & rotated[PI_SOURCE(after)]); \
            IN_THIS_ORDER(a); \
            out[i] = a; \
        } \
        out[0] ^= tercel_keccak_round_constants[round]; \
    } \
    ALWAYS_INLINE void name(word state[25]) { \
        word other[25]; \
        for (size_t round = 0; round < 24; round += 2) { \
            name##_once(other, state, round); \
            name##_once(state, other, round + 1); \
        } \
    }

DEFINE_ROUNDS(keccak_narrow_rounds, keccak_word, xor3_narrow)
DEFINE_ROUNDS(keccak_vector_rounds, vq, xor3_wide)

KERNEL void keccak(uint64_t state[25]) {
    keccak_word words[25];
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = (keccak_word){state[i], 0};
    }
    keccak_narrow_rounds(words);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = words[i][0];
    }
}

#endif
