/* Keccak-f[1600] for cores without the SHA3 instructions: one state in scalar registers, and four
 * by running the scalar and the vector units side by side.
 *
 * A scalar operand can be rotated for free, so rho is never carried out. Between rounds, word i is
 * held rotated right by pending_rotation(i), and whatever reads it next makes up for that. */
#ifndef TERCEL_ARCH_NEON_KECCAK_IMPL_H
#define TERCEL_ARCH_NEON_KECCAK_IMPL_H

#include "arch/contract.h"
#include "arch/keccak_rho.h"

FORCE_INLINE unsigned pending_rotation(size_t i) { return keccak_rho[PI_SOURCE(i)]; }

FORCE_INLINE uint64_t rotate_word(uint64_t a, unsigned count) {
    return a << count % 64 | a >> (0 - count) % 64;
}

/* Left to themselves, compilers move rotations out of the operands that absorb them. */
#define WITH_ROTATED(instruction, a, b, count) \
    __asm__(instruction " %0, %1, %2, ror %3" : "=r"(a) : "r"(a), "r"(b), "i"((0 - (count)) % 64))

FORCE_INLINE uint64_t xor_rotated(uint64_t a, uint64_t b, unsigned count) {
#ifndef __clang__
    if (__builtin_constant_p(count)) {
        WITH_ROTATED("eor", a, b, count);
        return a;
    }
#endif
    return hide64(a ^ rotate_word(b, count));
}

FORCE_INLINE uint64_t clear_rotated(uint64_t a, uint64_t b, unsigned count) {
#ifndef __clang__
    if (__builtin_constant_p(count)) {
        WITH_ROTATED("bic", a, b, count);
        return a;
    }
#endif
    return hide64(a & ~rotate_word(b, count));
}

FORCE_INLINE void load_words(uint64_t words[25], const uint64_t state[25]) {
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = rotate_word(state[i], 0 - pending_rotation(i));
    }
}

FORCE_INLINE void store_words(uint64_t state[25], const uint64_t words[25]) {
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = rotate_word(words[i], pending_rotation(i));
    }
}

/* Theta, which leaves no rotation pending. */
FORCE_INLINE void theta_words(uint64_t out[25], const uint64_t in[25]) {
    uint64_t parity[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = in[x];
        UNROLL
        for (size_t i = x + 5; i < 25; i += 5) {
            parity[x] = xor_rotated(parity[x], in[i], pending_rotation(i) - pending_rotation(x));
        }
    }
    UNROLL
    for (size_t step = 0; step < 5; step++) {
        const size_t x = 2 * step % 5, left = (x + 4) % 5, right = (x + 1) % 5;
        const uint64_t effect = xor_rotated(rotate_word(parity[left], pending_rotation(left)),
                                            parity[right], pending_rotation(right) + 1);
        UNROLL
        for (size_t i = x; i < 25; i += 5) {
            out[i] = xor_rotated(effect, in[i], pending_rotation(i));
        }
    }
}

/* Rho, pi, chi and iota, for row y. */
FORCE_INLINE void row_words(uint64_t out[25], const uint64_t in[25], size_t y, size_t round) {
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        const size_t i = 5 * y + x, next = 5 * y + (x + 1) % 5, last = 5 * y + (x + 2) % 5;
        const unsigned gap = pending_rotation(next) - pending_rotation(last);
        const uint64_t both = clear_rotated(in[PI_SOURCE(last)], in[PI_SOURCE(next)], gap);
        out[i] = xor_rotated(in[PI_SOURCE(i)], both, pending_rotation(last) - pending_rotation(i));
    }
    out[0] ^= y == 0 ? tercel_keccak_round_constants[round] : 0;
}

KERNEL void keccak(uint64_t state[25]) {
    uint64_t words[25], mixed[25];
    load_words(words, state);
    for (size_t round = 0; round < 24; round++) {
        theta_words(mixed, words);
        UNROLL
        for (size_t y = 0; y < 5; y++) {
            row_words(words, mixed, y, round);
        }
    }
    store_words(state, words);
}

/* Not forced inline, since keccak_sha3.h calls them from another target. */
static inline void load_pair(vq pairs[25], uint64_t *const states[2]) {
    UNROLL
    for (size_t i = 0; i < 24; i += 2) {
        const vq first = vq_load(states[0] + i), second = vq_load(states[1] + i);
        pairs[i] = vzip1q_u64(first, second);
        pairs[i + 1] = vzip2q_u64(first, second);
    }
    pairs[24] = (vq){states[0][24], states[1][24]};
}

static inline void store_pair(uint64_t *const states[2], const vq pairs[25]) {
    uint64_t *const first = states[0], *const second = states[1];
    UNROLL
    for (size_t i = 0; i < 24; i += 2) {
        vq_store(first + i, vzip1q_u64(pairs[i], pairs[i + 1]));
        vq_store(second + i, vzip2q_u64(pairs[i], pairs[i + 1]));
    }
    first[24] = pairs[24][0];
    second[24] = pairs[24][1];
}

/* Theta and rho. */
FORCE_INLINE void theta_vectors(vq out[25], const vq in[25]) {
    vq parity[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    }
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        const vq effect = parity[(x + 4) % 5] ^ vq_rotl(parity[(x + 1) % 5], 1);
        UNROLL
        for (size_t i = x; i < 25; i += 5) {
            out[i] = i == 0 ? in[i] ^ effect : vq_rotl(in[i] ^ effect, keccak_rho[i]);
        }
    }
}

/* Pi, chi and iota, for row y. */
FORCE_INLINE void row_vectors(vq out[25], const vq in[25], size_t y, size_t round) {
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        out[5 * y + x] = in[PI_SOURCE(5 * y + x)] ^
                         (~in[PI_SOURCE(5 * y + (x + 1) % 5)] & in[PI_SOURCE(5 * y + (x + 2) % 5)]);
    }
    out[0] ^= y == 0 ? tercel_keccak_round_constants[round] : 0;
}

/* Two states take 12 rounds in vectors while a third takes all 24 in scalars, and then again with
 * the fourth. The last two arguments are the halves of a vector round. */
#define DEFINE_HYBRID(name, theta_rho, row) \
    KERNEL void name(uint64_t *const states[], size_t count) { \
        if (count < 4) { \
            for (size_t i = 0; i < count; i++) { \
                keccak(states[i]); \
            } \
            return; \
        } \
        uint64_t words[25], mixed[25]; \
        vq pairs[25], mixed_pairs[25]; \
        load_pair(pairs, states); \
        for (size_t half = 0; half < 2; half = hide64(half + 1)) { /* not unrolled */ \
            load_words(words, states[2 + half]); \
            for (size_t step = 0; step < 12; step++) { \
                theta_words(mixed, words); \
                theta_rho(mixed_pairs, pairs); \
                UNROLL for (size_t y = 0; y < 5; y++) { row_words(words, mixed, y, 2 * step); } \
                theta_words(mixed, words); \
                UNROLL for (size_t y = 0; y < 5; y++) { \
                    row(pairs, mixed_pairs, y, 12 * half + step); \
                    row_words(words, mixed, y, 2 * step + 1); \
                } \
            } \
            store_words(states[2 + half], words); \
        } \
        store_pair(states, pairs); \
    }

DEFINE_HYBRID(keccak_many, theta_vectors, row_vectors)

#endif
