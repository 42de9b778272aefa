#include "specification.h"

#include <complex.h>
#include <math.h>

bool has_odd_sum(const int8_t *a, size_t n) {
    int sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += a[i];
    }
    return sum % 2 != 0;
}

/* a at exp(i pi (2j + 1)/n) for j < n: a twist, then a textbook FFT. Or the reverse. */
static void evaluate(double complex *a, size_t n, bool inverse) {
    static double complex powers[2 * MAX_DEGREE];
    if (powers[0] == 0) {
        for (size_t i = 0; i < COUNT_OF(powers); i++) {
            powers[i] = cexp(acos(-1) * (double)i / MAX_DEGREE * I);
        }
    }
    double complex next[MAX_DEGREE];
    for (size_t i = 0; i < n; i++) {
        a[i] = inverse ? conj(a[i]) : a[i] * powers[i * (MAX_DEGREE / n)];
    }
    for (size_t done = 1, rest = n / 2; done < n; done *= 2, rest /= 2) {
        for (size_t j = 0; j < done; j++) {
            for (size_t i = 0; i < rest; i++) {
                const double complex even = a[2 * j * rest + i];
                const double complex odd =
                    a[(2 * j + 1) * rest + i] * powers[j * MAX_DEGREE / done];
                next[j * rest + i] = even + odd;
                next[(j + done) * rest + i] = even - odd;
            }
        }
        memcpy(a, next, n * sizeof *a);
    }
    for (size_t i = 0; inverse && i < n; i++) {
        a[i] = conj(a[i] * powers[i * (MAX_DEGREE / n)]) / (double)n;
    }
}

/* Whether a has no root mod q among the odd powers of 7^(1024/n), by splitting x^n - 7^exponent. */
static bool has_no_root(const int32_t *a, size_t n, size_t exponent) {
    static int32_t powers[2048] = {1};
    for (size_t i = 1; i < 2048 && powers[2047] == 0; i++) {
        powers[i] = powers[i - 1] * 7 % Q;
    }
    if (n == 1) {
        return a[0] != 0;
    }
    for (size_t root = exponent / 2; root < 2048; root += 1024) {
        int32_t remainder[MAX_DEGREE / 2];
        for (size_t i = 0; i < n / 2; i++) {
            remainder[i] = (a[i] + a[i + n / 2] * powers[root]) % Q;
        }
        if (!has_no_root(remainder, n / 2, root)) {
            return false;
        }
    }
    return true;
}

static bool is_invertible(const int8_t *f, size_t n) {
    int32_t wide[MAX_DEGREE];
    for (size_t i = 0; i < n; i++) {
        wide[i] = (int32_t)f[i];
    }
    return has_no_root(wide, n, 1024);
}

void check_basis(const int8_t *fgF, int8_t *G, size_t n, bool fn_dsa) {
    const int8_t *f = fgF, *g = f + n, *F = g + n;
    int squares = 0;
    for (size_t i = 0; i < 2 * n; i++) {
        CHECK(abs(fgF[i]) <= (n == 512 ? 31 : 15));
        squares += fgF[i] * fgF[i];
    }
    CHECK(squares <= 16822);
    CHECK(has_odd_sum(f, n) && has_odd_sum(g, n));
    CHECK(is_invertible(f, n));

    static double complex values[3][MAX_DEGREE], G_values[MAX_DEGREE], k[MAX_DEGREE];
    for (size_t which = 0; which < 3; which++) {
        for (size_t i = 0; i < n; i++) {
            values[which][i] = fgF[which * n + i];
        }
        evaluate(values[which], n, false);
    }
    double orthogonal = 0;
    for (size_t j = 0; j < n; j++) {
        const double complex at_f = values[0][j], at_g = values[1][j], at_F = values[2][j];
        const double norm = creal(at_f * conj(at_f) + at_g * conj(at_g));
        orthogonal += (double)Q * Q / norm / (double)n;
        G_values[j] = (Q + at_g * at_F) / at_f;
        k[j] = (at_F * conj(at_f) + G_values[j] * conj(at_g)) / norm;
    }
    CHECK(orthogonal < (fn_dsa ? 0.999 * 0.999 : 1) * 1.17 * 1.17 * Q);
    evaluate(G_values, n, true);
    evaluate(k, n, true);
    for (size_t i = 0; i < n; i++) {
        CHECK(fabs(creal(k[i])) < 0.51); /* a fresh key may round a near tie the other way */
        CHECK(abs(F[i]) <= 127 && fabs(creal(G_values[i])) < 127.5);
        G[i] = (int8_t)lround(creal(G_values[i]));
    }

    int32_t determinant[2 * MAX_DEGREE] = {0};
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            determinant[i + j] += f[i] * G[j] - g[i] * F[j];
        }
    }
    for (size_t i = 0; i < n; i++) {
        CHECK(determinant[i] - determinant[n + i] == (i == 0 ? Q : 0));
    }
}

int8_t fn_dsa_coefficient(size_t n, uint16_t word) {
    static const uint16_t tables[2][17] = {
        {29543, 23286, 17574, 12669, 8706, 5692, 3535, 2083, 1164, 615, 308, 146, 65, 28, 11, 4, 1},
        {28207, 19623, 12472, 7198, 3753, 1761, 742, 280, 94, 28, 8, 2},
    };
    int size = 0;
    for (size_t j = 0; j < 17; j++) {
        size += tables[n == 1024][j] > word >> 1;
    }
    return (int8_t)(word % 2 == 1 ? -size : size);
}

static void draw_fn_dsa(const tercel_backend *backend, tercel_shake *stream, int8_t *a, size_t n) {
    for (size_t i = 0; i < n || !has_odd_sum(a, n); i++) {
        uint8_t bytes[2];
        tercel_shake_squeeze(backend, stream, bytes, 2);
        a[min_size(i, n - 1)] = fn_dsa_coefficient(n, (uint16_t)(bytes[0] | bytes[1] << 8));
    }
}

void next_fn_dsa_key(const tercel_backend *backend, tercel_scheme scheme, tercel_shake *stream,
                     int8_t *work) {
    const size_t n = degree_of_scheme(scheme);
    for (;;) {
        draw_fn_dsa(backend, stream, work, n);
        if (is_invertible(work, n)) {
            draw_fn_dsa(backend, stream, work + n, n);
            const tercel_params *params = tercel_params_of(scheme);
            if (tercel_passes_tests(backend, params->logn,
                                    tercel_keygen_rules_of(params)->orthogonal_limit, work) &&
                tercel_ntru_solve(backend, params->logn, work)) {
                return;
            }
        }
    }
}
