/* The kernels of key generation in a back end's table. Sizes, shifts and flags are public; all
 * data is secret. A transformed polynomial has m slots: m real parts, then m imaginary parts. */
#ifndef TERCEL_NTRU_KERNELS_H
#define TERCEL_NTRU_KERNELS_H

#include "arch/backend.h"
#include "arch/f64.h"
#include "ntru/bigpoly.h"

#define NTRU_DRAW_BLOCK 32

typedef struct {
    /* Replaces each value by the number of thresholds above it. All are below 2^63, and count is a
     * multiple of NTRU_DRAW_BLOCK. */
    void (*count_above)(uint64_t *values, size_t count, const uint64_t *thresholds, size_t len);

    /* For a multiple of 8 values. */
    void (*from_small)(f64 *out, const int8_t *a, size_t n);
    void (*from_limbs)(f64 *out, const int32_t *a, size_t n);
    /* out = a / 2^exponent, rounded to the nearest, ties to even. Wraps at 32 bits. */
    void (*round)(int32_t *out, const f64 *a, size_t n, int exponent);

    /* a = a b, or a conj(b). */
    void (*multiply)(f64 *a, const f64 *b, size_t m, bool conjugate);
    /* a = a times the m reals. */
    void (*scale)(f64 *a, const f64 *reals, size_t m);
    /* reals = |a|^2. They may be the same memory. */
    void (*norms)(f64 *reals, const f64 *a, size_t m);
    void (*add)(f64 *a, const f64 *b, size_t count);
    void (*invert)(f64 *a, size_t count);

    /* Whether the FFT beats the schoolbook product for 256 coefficients. */
    bool prefers_fft;

    /* In place, for any logn from 1 to 10. */
    void (*fft)(f64 *a, unsigned logn);
    void (*inverse_fft)(f64 *a, unsigned logn);
} ntru_kernels;

extern const ntru_kernels *const tercel_ntru_kernels_list[BACKEND_COUNT];

static inline const ntru_kernels *ntru_kernels_of(const tercel_backend *backend) {
    return tercel_ntru_kernels_list[backend->index];
}

/* What only keys from a seed need. */
typedef struct {
    /* sum += 2^shift a(x^s) b, where s = sum->n / a->n is 1 or 2 and shift < 25 sum->len. The
     * products of limbs that fall on one limb must add up to less than 2^63 in absolute value. Any
     * that fall beyond the top limb are left out, and then only its low 25 bits are right. */
    void (*multiply_add)(const bigpoly *sum, const bigpoly *a, const bigpoly_rotations *b,
                         size_t shift);

    /* Wraps each coefficient to a signed integer of that many 31-bit words, drops all but the top
     * ten, and sums the words of its absolute value as floats, lowest first. Writes at least
     * one vector. */
    void (*top_words)(f64 *out, const bigpoly *a, size_t words);
} seeded_kernels;

extern const seeded_kernels *const tercel_seeded_kernels_list[BACKEND_COUNT];

static inline const seeded_kernels *seeded_kernels_of(const tercel_backend *backend) {
    return tercel_seeded_kernels_list[backend->index];
}

#endif
