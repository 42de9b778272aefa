/* Keccak-f[1600] with three-input logic and vector rotations: 90 instructions a round, half the
 * scalar count. Up to four states take half a vector for each word, since most cores start more
 * such operations a cycle than whole ones. */
#ifndef TERCEL_ARCH_AVX512_KECCAK_IMPL_H
#define TERCEL_ARCH_AVX512_KECCAK_IMPL_H

#include "arch/avx2/tracer_impl.h"
#include "arch/keccak_rho.h"

typedef uint64_t half_vq __attribute__((vector_size(32)));

FORCE_INLINE half_vq xor3_half(half_vq a, half_vq b, half_vq c) {
    return (half_vq)_mm256_ternarylogic_epi64((__m256i)a, (__m256i)b, (__m256i)c, 0x96);
}

FORCE_INLINE vq xor3_whole(vq a, vq b, vq c) {
    return (vq)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
}

/* These replace a. Left to choose their order and operands, GCC loses a tenth. */
#ifdef __clang__
#define XOR3(a, b, c) ((a) = _Generic((a), vq: xor3_whole, half_vq: xor3_half)(a, b, c))
#define CHI(a, b, c) ((a) ^= ~(b) & (c))
#else
#define TERNARY(table, a, b, c) \
    __asm__ volatile("vpternlogq {$" table ", %2, %1, %0|%0, %1, %2, " table "}" \
                     : "+v"(a) \
                     : "v"(b), "v"(c))
#define XOR3(a, b, c) TERNARY("0x96", a, b, c)
#define CHI(a, b, c) TERNARY("0xD2", a, b, c)
#endif

/* Row by row, 32 values are live at most. The barrier holds the compiler to these values. */
#define AS_WRITTEN(a) __asm__("" : "+v"(a))

#define DEFINE_ROUNDS(name, word) \
    FORCE_INLINE void name##_once(word out[25], word in[25], size_t round, tracer *beside) { \
        word parity[5]; \
        UNROLL for (size_t x = 0; x < 5; x++) { \
            word sum = in[x]; \
            XOR3(sum, in[x + 5], in[x + 10]); \
            XOR3(sum, in[x + 15], in[x + 20]); \
            AS_WRITTEN(sum); \
            parity[x] = sum; \
        } \
        UNROLL for (size_t x = 0; x < 5; x++) { \
            const word right = KECCAK_ROTATED(parity[(x + 1) % 5], 1); \
            UNROLL for (size_t i = x; i < 25; i += 5) { \
                word a = in[i]; \
                XOR3(a, parity[(x + 4) % 5], right); \
                AS_WRITTEN(a); \
                in[i] = a; \
            } \
        } \
        UNROLL for (size_t y = 0; y < 25; y += 5) { \
            word row[5]; \
            UNROLL for (size_t x = 0; x < 5; x++) { \
                row[x] = KECCAK_ROTATED(in[PI_SOURCE(y + x)], keccak_rho[PI_SOURCE(y + x)]); \
            } \
            UNROLL for (size_t x = 0; x < 5; x++) { \
                word a = row[x]; \
                CHI(a, row[(x + 1) % 5], row[(x + 2) % 5]); \
                AS_WRITTEN(a); \
                out[y + x] = a; \
            } \
            trace_beside_row(beside, y / 5); \
        } \
        out[0] ^= tercel_keccak_round_constants[round]; \
    } \
    FORCE_INLINE void name(word state[25], tracer *beside) { \
        word other[25]; \
        for (size_t round = 0; round < 24; round += 2) { \
            name##_once(other, state, round, beside); \
            name##_once(state, other, round + 1, beside); \
        } \
    }

DEFINE_ROUNDS(keccak_half_rounds, half_vq)
DEFINE_ROUNDS(keccak_whole_rounds, vq)

/* For a state in memory, which the tracer's stores might alias. */
FORCE_INLINE void keccak_traced_rounds(vq state[25], tracer *beside) {
    vq words[25];
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = state[i];
    }
    keccak_whole_rounds(words, beside);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = words[i];
    }
}

OUT_OF_LINE void keccak_vector_rounds(vq *state) { keccak_traced_rounds(state, NULL); }

OUT_OF_LINE void keccak_lower_rounds(vq *state) {
    half_vq words[25];
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = (half_vq)_mm512_castsi512_si256((__m512i)state[i]);
    }
    keccak_half_rounds(words, NULL);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = (vq)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 1, 2, 3, 0, 0, 0, 0),
                                                _mm512_castsi256_si512((__m256i)words[i]));
    }
}

KERNEL void keccak(uint64_t state[25]) {
    half_vq words[25];
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = (half_vq){state[i], 0, 0, 0};
    }
    keccak_half_rounds(words, NULL);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = words[i][0];
    }
}

#endif
