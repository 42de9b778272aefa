/* Big integers in digits as wide as the CPU multiplies, and Bernstein and Yang's division steps
 * (ePrint 2019/266). Both solvers use them at degree 1. Lengths are public; digits are secret. */
#ifndef TERCEL_NTRU_DIGITS_H
#define TERCEL_NTRU_DIGITS_H

#include "base/secret.h"

/* A number is `len` digits: the top one signed, the others in [0, B) with B = 2^DIGIT_BITS. */
#if defined(__SIZEOF_INT128__) && UINTPTR_MAX > UINT32_MAX
typedef int64_t digit;
typedef uint64_t udigit;
__extension__ typedef __int128 double_digit;
#define DIGIT_BITS 60
#define digit_barrier hide64
#else
typedef int32_t digit;
typedef uint32_t udigit;
typedef int64_t double_digit;
#define DIGIT_BITS 30
#define digit_barrier hide32
#endif
#define DIGIT_MASK (((udigit)1 << DIGIT_BITS) - 1)

/* (a, b) becomes (aa a + ab b, ba a + bb b)/B. Each row sums to at most B in absolute value. */
typedef struct {
    digit aa, ab, ba, bb;
} transition;

static inline digit low_digit(double_digit x) { return (digit)((udigit)x & DIGIT_MASK); }

static inline udigit negative_mask(udigit x) {
    return digit_barrier(0 - (x >> (8 * sizeof x - 1)));
}

/* 1/x mod B for odd x, by Newton's iteration. x is its own inverse to 3 bits. */
static inline udigit invert_digit(udigit x) {
    udigit inverse = x;
    for (unsigned bits = 3; bits < DIGIT_BITS; bits *= 2) {
        inverse *= 2 - x * inverse;
    }
    return inverse;
}

/* DIGIT_BITS steps on the low digits of (a, b), a odd. With b even, a step halves b. With b odd it
 * makes (b, (b - a)/2) and negates delta if delta > 0, and (a, (b + a)/2) if not. Then delta grows
 * by 1. It starts at 1/2, and *state is -delta - 1/2. */
transition tercel_division_steps(udigit *state, udigit a, udigit b);

#endif
