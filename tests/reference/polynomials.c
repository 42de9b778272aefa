/* Polynomials mod x^n + 1: over the complex numbers, mod q, and over the integers. Each float
 * operation is rounded once, grouped as written. */
#include <string.h>

#include "reference.h"

double ref_mul(double a, double b) {
    volatile double product = a * b;
    return product;
}

double ref_from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

ref_complex ref_add(ref_complex u, ref_complex v) {
    return (ref_complex){u.re + v.re, u.im + v.im};
}
ref_complex ref_sub(ref_complex u, ref_complex v) {
    return (ref_complex){u.re - v.re, u.im - v.im};
}
ref_complex ref_scaled(ref_complex u, double k) {
    return (ref_complex){ref_mul(u.re, k), ref_mul(u.im, k)};
}
ref_complex ref_conj(ref_complex u) { return (ref_complex){u.re, -u.im}; }
double ref_norm(ref_complex u) { return ref_mul(u.re, u.re) + ref_mul(u.im, u.im); }

ref_complex ref_times(ref_complex u, ref_complex v) {
    return (ref_complex){ref_mul(u.re, v.re) - ref_mul(u.im, v.im),
                         ref_mul(u.re, v.im) + ref_mul(u.im, v.re)};
}

static size_t reversed(size_t j, size_t n) {
    return n == 1 ? 0 : j % 2 * (n / 2) + reversed(j / 2, n / 2);
}

/* A number of 106 bits, as the sum of its nearest double and a remainder. */
typedef struct {
    double high, low;
} precise;

static precise precise_sum(precise a, precise b) {
    const double sum = a.high + b.high, of_b = sum - a.high;
    const double error = (a.high - (sum - of_b)) + (b.high - of_b) + a.low + b.low;
    return (precise){sum + error, error - ((sum + error) - sum)};
}

static double upper_half(double a) { return ref_mul(a, 0x1p27 + 1) - (ref_mul(a, 0x1p27 + 1) - a); }

static precise precise_product(precise a, precise b) {
    const double a1 = upper_half(a.high), a0 = a.high - a1, b1 = upper_half(b.high),
                 b0 = b.high - b1;
    const double product = ref_mul(a.high, b.high);
    const double error = a1 * b1 - product + a1 * b0 + a0 * b1 + a0 * b0;
    return precise_sum((precise){product, 0}, (precise){error, a.high * b.low + a.low * b.high});
}

static precise precise_quotient(precise a, double divisor) {
    const double first = a.high / divisor;
    const precise rest =
        precise_sum(a, precise_product((precise){first, 0}, (precise){-divisor, 0}));
    return precise_sum((precise){first, 0}, (precise){rest.high / divisor, 0});
}

/* By the series of exp, since a C library's cosine is not correctly rounded. */
ref_complex ref_twiddle(size_t j) {
    static ref_complex table[1024];
    if (table[j].im == 0) {
        const precise pi = {0x1.921FB54442D18p1, 0x1.1A62633145C07p-53};
        const precise angle = precise_product(pi, (precise){(double)reversed(j, 1024) / 1024, 0});
        precise parts[2] = {{1, 0}, {0, 0}}, term = {1, 0};
        for (int k = 1; k < 48; k++) {
            term = precise_quotient(precise_product(term, angle), k % 2 == 0 ? -k : k);
            parts[k % 2] = precise_sum(parts[k % 2], term);
        }
        table[j] = (ref_complex){parts[0].high, parts[1].high};
    }
    return table[j];
}

void ref_fft(ref_complex *v, size_t slots) {
    for (size_t blocks = 1, half = slots / 2; half > 0; blocks *= 2, half /= 2) {
        for (size_t i = 0; i < slots; i++) {
            if (i / half % 2 == 0) {
                const ref_complex p =
                    ref_times(v[i + half], ref_twiddle(2 * blocks + i / half / 2));
                v[i + half] = ref_sub(v[i], p);
                v[i] = ref_add(v[i], p);
            }
        }
    }
}

void ref_inv_fft(ref_complex *v, size_t slots) {
    for (size_t blocks = slots / 2, half = 1; blocks > 0; blocks /= 2, half *= 2) {
        for (size_t i = 0; i < slots; i++) {
            if (i / half % 2 == 0) {
                const ref_complex difference = ref_sub(v[i], v[i + half]);
                v[i] = ref_add(v[i], v[i + half]);
                v[i + half] =
                    ref_times(difference, ref_conj(ref_twiddle(2 * blocks + i / half / 2)));
            }
        }
    }
    for (size_t i = 0; i < slots; i++) {
        v[i] = ref_scaled(v[i], 1 / (double)slots);
    }
}

void ref_splitfft(ref_complex *even, ref_complex *odd, const ref_complex *v, size_t slots) {
    for (size_t j = 0; j < slots / 2; j++) {
        const ref_complex w = ref_conj(ref_twiddle(slots + j));
        even[j] = ref_scaled(ref_add(v[2 * j], v[2 * j + 1]), 0.5);
        odd[j] = ref_scaled(ref_times(ref_sub(v[2 * j], v[2 * j + 1]), w), 0.5);
    }
}

void ref_mergefft(ref_complex *v, const ref_complex *even, const ref_complex *odd, size_t slots) {
    for (size_t j = 0; j < slots / 2; j++) {
        const ref_complex p = ref_times(odd[j], ref_twiddle(slots + j));
        v[2 * j] = ref_add(even[j], p);
        v[2 * j + 1] = ref_sub(even[j], p);
    }
}

int32_t ref_centred(int32_t x) { return (x % REF_Q + REF_Q + REF_Q / 2) % REF_Q - REF_Q / 2; }

int32_t ref_power(int32_t base, size_t exponent) {
    return exponent == 0
               ? 1
               : ref_power(base * base % REF_Q, exponent / 2) * (exponent % 2 ? base : 1) % REF_Q;
}

/* Entry j becomes a(psi^(2 rev(j) + 1)), where psi = 7^(1024 / n). */
void ref_ntt(int32_t *a, size_t n) {
    for (size_t t = 1, half = n / 2; half > 0; half /= 2) {
        for (int32_t *x = a; x != a + n; x += half) {
            const int32_t w = ref_power(7, reversed(t++, 1024));
            for (const int32_t *end = x + half; x != end; x++) {
                const int32_t p = x[half] * w % REF_Q;
                x[half] = (*x - p + 2 * REF_Q) % REF_Q;
                *x = (*x + p + 2 * REF_Q) % REF_Q;
            }
        }
    }
}

void ref_inv_ntt(int32_t *a, size_t n) {
    for (size_t half = 1; half < n; half *= 2) {
        size_t t = n / half / 2;
        for (int32_t *x = a; x != a + n; x += half) {
            const int32_t w = ref_power(7, 2048 - reversed(t++, 1024));
            for (const int32_t *end = x + half; x != end; x++) {
                const int32_t difference = (*x - x[half] + REF_Q) * (REF_Q / 2 + 1) % REF_Q;
                *x = (*x + x[half]) * (REF_Q / 2 + 1) % REF_Q;
                x[half] = difference * w % REF_Q;
            }
        }
    }
}

void ref_add_product(int64_t *out, int sign, const int32_t *a, const int32_t *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            out[(i + j) & (n - 1)] += (int64_t)(i + j < n ? sign : -sign) * a[i] * b[j];
        }
    }
}
