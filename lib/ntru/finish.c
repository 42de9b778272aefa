/* The reduction at the full degree. Every product here has coefficients of under 30 bits, so the
 * FFT gives it exactly. */
#include "ntru/reduce.h"

#include "ntru/reject.h"

#ifndef TERCEL_NO_KEYGEN

#define LARGEST_COEFFICIENT 127
#define LARGEST_NUMERATOR (2147473409 / 2) /* the reference holds it modulo this prime */

typedef struct {
    const tercel_backend *backend;
    unsigned logn;
    size_t n;
    f64 *a, *b;
} workspace;

static void transform_small(const workspace *w, f64 *out, const int8_t *small) {
    ntru_kernels_of(w->backend)->from_small(out, small, w->n);
    ntru_kernels_of(w->backend)->fft(out, w->logn);
}

static void transform_limbs(const workspace *w, f64 *out, const bigpoly *poly) {
    ntru_kernels_of(w->backend)->from_limbs(out, poly->limbs, w->n);
    ntru_kernels_of(w->backend)->fft(out, w->logn);
}

static void round_inverse(const workspace *w, int32_t *out, f64 *transform) {
    ntru_kernels_of(w->backend)->inverse_fft(transform, w->logn);
    ntru_kernels_of(w->backend)->round(out, transform, w->n, 0);
}

/* sum += sign x y, or sign x y*. Wraps, since a failed reduction can leave anything in x. */
static void add_product(const workspace *w, const bigpoly *sum, int32_t sign, const bigpoly *x,
                        const int8_t *y, bool adjoint) {
    transform_limbs(w, w->a, x);
    transform_small(w, w->b, y);
    ntru_kernels_of(w->backend)->multiply(w->a, w->b, w->n / 2, adjoint);
    int32_t *product = (int32_t *)w->b;
    round_inverse(w, product, w->a);
    for (size_t i = 0; i < w->n; i++) {
        sum->limbs[i] = (int32_t)((uint32_t)sum->limbs[i] + (uint32_t)sign * (uint32_t)product[i]);
    }
}

/* Numerator and denominator are rounded to their exact values first. The reference divides those,
 * and a coefficient of k that is almost a tie must fall the same way. */
static ntru_faults find_quotient(const workspace *w, const bigpoly *k, const bigpoly FG[2],
                                 const int8_t *f, const int8_t *g) {
    const ntru_kernels *kernels = ntru_kernels_of(w->backend);
    const size_t m = w->n / 2;

    tercel_bigpoly_clear(k);
    add_product(w, k, 1, &FG[0], f, true);
    add_product(w, k, 1, &FG[1], g, true);
    ntru_faults faults = 0;
    for (size_t i = 0; i < w->n; i++) {
        faults |= ntru_exceeds(k->limbs[i], LARGEST_NUMERATOR);
    }

    transform_small(w, w->a, f);
    transform_small(w, w->b, g);
    kernels->norms(w->a, w->a, m);
    kernels->norms(w->b, w->b, m);
    kernels->add(w->a, w->b, m);
    for (size_t i = m; i < w->n; i++) {
        w->a[i] = 0;
    }
    const bigpoly denominator = {(int32_t *)w->b, w->n, 1};
    round_inverse(w, denominator.limbs, w->a);

    transform_limbs(w, w->a, &denominator);
    kernels->invert(w->a, m);
    transform_limbs(w, w->b, k);
    kernels->scale(w->b, w->a, m);
    round_inverse(w, k->limbs, w->b);
    return faults;
}

bool tercel_ntru_reduce_and_check(const tercel_backend *backend, const bigpoly FG[2],
                                  const int8_t *fg, unsigned logn, tercel_arena arena) {
    const size_t n = (size_t)1 << logn;
    const int8_t *f = fg, *g = fg + n;
    const bigpoly k = bigpoly_take(&arena, n, 1);
    f64 *floats = arena_take(&arena, 2 * n * sizeof(f64));
    const workspace w = {backend, logn, n, floats, floats + n};

    ntru_faults faults = find_quotient(&w, &k, FG, f, g);
    add_product(&w, &FG[0], -1, &k, f, false);
    add_product(&w, &FG[1], -1, &k, g, false);

    const bigpoly error = k;
    tercel_bigpoly_clear(&error);
    error.limbs[0] = -Q;
    add_product(&w, &error, 1, &FG[1], f, false);
    add_product(&w, &error, -1, &FG[0], g, false);

    uint32_t error_bits = 0;
    for (size_t i = 0; i < n; i++) {
        error_bits |= (uint32_t)error.limbs[i];
        faults |= ntru_exceeds(FG[0].limbs[i], LARGEST_COEFFICIENT);
        faults |= ntru_exceeds(FG[1].limbs[i], LARGEST_COEFFICIENT);
    }
    return ntru_no_fault(faults | ~ntru_is_zero(error_bits));
}

#endif
