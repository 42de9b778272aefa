/* Polynomials modulo x^n + 1 with big integer coefficients. Sizes are public; limbs are secret. */
#ifndef TERCEL_NTRU_BIGPOLY_H
#define TERCEL_NTRU_BIGPOLY_H

#include "base/arena.h"

/* Limbs are short enough for a whole column of products to be summed in 64 bits. */
#define BIGPOLY_LIMB_BITS 25
#define BIGPOLY_LIMB_MASK ((1 << BIGPOLY_LIMB_BITS) - 1)

/* The reference implementation's word, and how many it turns into a float. Its keys depend on
 * both. */
#define NTRU_WORD_BITS 31
#define NTRU_TOP_WORDS 10

/* Coefficient i is the sum of limbs[l n + i] 2^(25 l) over l < len. The top limb is any int32 and
 * the others are in [0, 2^25). Kernels may read up to 32 bytes past the end, and ignore them. */
typedef struct {
    int32_t *limbs;
    size_t n;
    size_t len;
} bigpoly;

/* A factor b laid out so that x^j b is n consecutive limbs: limb l of its coefficient i is
 * limbs[2 l n + n + i - j], for 0 <= j <= n. Any limb may be negative. */
typedef struct {
    const int32_t *limbs;
    size_t len;
} bigpoly_rotations;

static inline bigpoly bigpoly_take(tercel_arena *arena, size_t n, size_t len) {
    return (bigpoly){arena_take(arena, n * len * sizeof(int32_t)), n, len};
}

void tercel_bigpoly_clear(const bigpoly *a);

/* a = b, for a of one limb. */
void tercel_bigpoly_from_small(const bigpoly *a, const int8_t *b);

/* half(x^2) = the terms of a of the given parity, over x^parity. */
void tercel_bigpoly_half(const bigpoly *half, const bigpoly *a, unsigned parity);

/* The rotations of a with its even and odd coefficients multiplied by the signs, each 1 or -1. */
bigpoly_rotations tercel_bigpoly_rotations(tercel_arena *arena, const bigpoly *a, int32_t even_sign,
                                           int32_t odd_sign);

/* Wraps each coefficient, in place, to a signed integer of that many bits. The result has no more
 * limbs than it needs. */
bigpoly tercel_bigpoly_wrap(const bigpoly *a, size_t bits);

/* out = a, with another number of limbs. */
void tercel_bigpoly_copy(const bigpoly *out, const bigpoly *a);

#endif
