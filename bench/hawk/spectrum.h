/* Polynomials under Tercel's FFT: n / 2 complex slots, with the real parts first. */
#ifndef HAWK_SPECTRUM_H
#define HAWK_SPECTRUM_H

#include "api/dispatch.h"
#include "ntru/kernels.h"
#include "hawk.h"

typedef union {
    _Alignas(64) f64 bits[HAWK_MAX_N];
    double parts[HAWK_MAX_N];
} spectrum;

typedef struct {
    double re, im;
} slot;

static inline slot slot_get(const spectrum *a, size_t j, size_t slots) {
    return (slot){a->parts[j], a->parts[slots + j]};
}

static inline void slot_set(spectrum *a, size_t j, size_t slots, slot value) {
    a->parts[j] = value.re;
    a->parts[slots + j] = value.im;
}

static inline slot slot_add(slot a, slot b) { return (slot){a.re + b.re, a.im + b.im}; }
static inline slot slot_scale(slot a, double k) { return (slot){a.re * k, a.im * k}; }
static inline slot slot_conjugate(slot a) { return (slot){a.re, -a.im}; }
static inline double slot_norm(slot a) { return a.re * a.re + a.im * a.im; }

static inline slot slot_multiply(slot a, slot b) {
    return (slot){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline void spectrum_from(const hawk_parameters *set, spectrum *out, const int32_t *a) {
    for (size_t i = 0; i < set->n; i++) {
        out->parts[i] = a[i];
    }
    ntru_kernels_of(tercel_backend_in_use())->fft(out->bits, set->logn);
}

/* The nearest integer polynomial, wrapped to 32 bits. Destroys a. */
static inline void spectrum_round(const hawk_parameters *set, int32_t *out, spectrum *a) {
    ntru_kernels_of(tercel_backend_in_use())->inverse_fft(a->bits, set->logn);
    ntru_kernels_of(tercel_backend_in_use())->round(out, a->bits, set->n, 0);
}

/* Whether every coefficient is in [least, most]. */
static inline bool all_within(const int32_t *a, size_t count, int32_t least, int32_t most) {
    bool within = true;
    for (size_t i = 0; i < count; i++) {
        within &= a[i] >= least && a[i] <= most;
    }
    return within;
}

#endif
