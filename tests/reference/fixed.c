/* ffSampling in the arithmetic "Tercel 32.64 v1", which docs/internals/fixed-point.md describes. A
 * number is a wide integer over 2^64, so nothing here can overflow, while the library keeps only 96
 * bits. */
#include <stdlib.h>
#include <string.h>

#include "reference.h"

enum { Q = REF_Q, MAX_N = REF_MAX_N, MAX_SLOTS = MAX_N / 2 };

typedef ref_wide number;
typedef struct {
    number re, im;
} slot;

/* ---- The arithmetic ---- */

#define add ref_wide_add
#define sub ref_wide_sub
#define scale ref_wide_scale
#define bits ref_wide_unsigned

static number integer(int64_t x) { return scale(ref_wide_signed(x), 64); }
static int32_t floor_of(number x) { return (int32_t)x.limbs[2]; }
static number mul_down(number x, number y) { return scale(ref_wide_mul(x, y), -64); }
static number mul(number x, number y) {
    return scale(add(ref_wide_mul(x, y), bits(1ULL << 63)), -64);
}

static number divide(number x, number y) {
    int exponent = 0;
    while (floor_of(y) >> exponent != 0) {
        exponent++;
    }
    const number m = scale(y, -exponent);
    const uint64_t top = m.limbs[1];
    uint64_t r = 0xB4B4B4B4 - (top * 0x78787878 >> 32);
    for (int i = 0; i < 3; i++) {
        r = r * (0x80000000 - (top * r >> 32)) >> 30;
    }
    const number guess = bits((r - 4) << 32), e = sub(integer(1), scale(mul_down(m, guess), 2));
    return scale(mul(x, add(guess, mul_down(guess, add(e, mul_down(e, e))))), 2 - exponent);
}

/* 64 / sqrt(x) */
static number inverse_root(number x) {
    const number m = scale(x, -15);
    const uint64_t top = m.limbs[1];
    uint64_t r = 0xDE000000 - (top * 0xBF000000 >> 32);
    for (int i = 0; i < 3; i++) {
        r = r * (0x60000000 - (top * (r * r >> 32) >> 32)) >> 30;
    }
    const number guess = bits((r - 16) << 32);
    const number e = sub(bits(1ULL << 63), scale(mul_down(m, mul_down(guess, guess)), 2));
    const number square = mul_down(e, e);
    return add(guess, mul_down(guess, add(add(e, square), scale(square, -1))));
}

static slot slot_add(slot u, slot v) { return (slot){add(u.re, v.re), add(u.im, v.im)}; }
static slot slot_sub(slot u, slot v) { return (slot){sub(u.re, v.re), sub(u.im, v.im)}; }
static slot slot_half(slot u) { return (slot){scale(u.re, -1), scale(u.im, -1)}; }
static slot exchanged(slot u) { return (slot){u.im, u.re}; }

static slot slot_mul(slot u, slot v) {
    return (slot){sub(mul(u.re, v.re), mul(u.im, v.im)), add(mul(u.re, v.im), mul(u.im, v.re))};
}

/* u W[slots + j]. For an odd j, the product with the twiddle before it is turned by a quarter. */
static slot twisted(slot u, size_t slots, size_t j) {
    static slot twiddles[MAX_N];
    const size_t index = slots + j / 2 * 2;
    if (ref_wide_low(twiddles[index].re) == 0) {
        size_t reversed = 0;
        for (size_t bit = 0; bit < 10; bit++) {
            reversed = reversed << 1 | (index >> bit & 1);
        }
        number parts[2];
        ref_wide_cos_sin(parts, reversed, 1024);
        twiddles[index] = (slot){parts[0], parts[1]};
    }
    const slot v = slot_mul(u, twiddles[index]);
    return j % 2 == 0 ? v : (slot){sub(integer(0), v.im), v.re};
}

/* Of the polynomial whose coefficients are `stride` apart. */
static void FFT(slot *out, const int64_t *a, size_t stride, size_t slots) {
    if (slots <= 1) {
        *out = (slot){integer(a[0]), integer(a[stride])};
        return;
    }
    slot *even = calloc(slots, sizeof *even), *odd = even + slots / 2;
    FFT(even, a, 2 * stride, slots / 2);
    FFT(odd, a + stride, 2 * stride, slots / 2);
    for (size_t j = 0; j < slots / 2; j++) {
        out[2 * j] = slot_add(even[j], twisted(odd[j], slots, j));
        out[2 * j + 1] = slot_sub(even[j], twisted(odd[j], slots, j));
    }
    free(even);
}

/* ---- SamplerZ ---- */

uint64_t ref_fixed_trace;

uint64_t ref_extend_trace(uint64_t trace, uint64_t centre, uint64_t inverse_sigma) {
    trace = (trace ^ trace >> 29 ^ centre) * 0x9E3779B97F4A7C15U;
    return (trace ^ trace >> 29 ^ inverse_sigma) * 0x9E3779B97F4A7C15U;
}

static int32_t SamplerZ(const ref_sampler *sampler, number centre, number lambda) {
    ref_fixed_trace = ref_extend_trace(ref_fixed_trace, ref_wide_low(centre), ref_wide_low(lambda));
    const number sigma_min = scale(bits((uint64_t)(sampler->sigma_min * 0x1p52)), 12);
    const number K0 = bits(0x269F178307778416), ln2 = bits(0xB17217F7D1CF79AB);
    for (;;) {
        int32_t b;
        const int32_t z0 = ref_base_sampler(sampler, &b),
                      z = floor_of(centre) + b + (2 * b - 1) * z0;
        const number v = mul(sub(integer(z), centre), lambda);
        const number x = sub(scale(mul(v, v), -1), mul(integer((int64_t)z0 * z0), K0));
        const uint64_t k = ref_wide_low(scale(x, -39)) * 0xB8AA3B29 >> 56;
        const uint64_t power = ref_approx_exp(ref_wide_low(sub(x, mul(integer((int64_t)k), ln2))),
                                              ref_wide_low(mul_down(lambda, sigma_min)));
        if (ref_bernoulli(sampler, k < 64 ? (2 * power - 1) >> k : 0)) {
            return z;
        }
    }
}

/* ---- The walk ---- */

typedef struct {
    const ref_sampler *sampler;
    number inverse_sigma;
    bool mirrored;         /* the Gram term is q^2 / A */
    const int64_t *target; /* times q */
    int32_t *z;
} walker;

/* Samples one coefficient, and returns the remainder. */
static number leaf(const walker *w, number correction, number A, size_t i) {
    const number root = mul(w->mirrored ? integer(Q) : A, inverse_root(A));
    const int64_t rest = (w->target[i] % Q + Q) % Q;
    const number inverse_q = ref_wide_divide(scale(bits(1), 96), Q);
    const number own = add(integer((w->target[i] - rest) / Q),
                           scale(ref_wide_mul(bits((uint64_t)rest), inverse_q), -32));
    const number centre = add(correction, own);
    w->z[i] = SamplerZ(w->sampler, centre, scale(mul(root, w->inverse_sigma), -6));
    return sub(centre, integer(w->z[i]));
}

/* Replaces the correction t by the remainder, for coefficients first, first + stride, ... */
static void walk(const walker *w, slot *t, const number *A, size_t slots, size_t first,
                 size_t stride) {
    if (slots < 2) {
        t->re = leaf(w, t->re, *A, first);
        t->im = leaf(w, t->im, *A, first + stride);
        return;
    }
    const size_t half = slots / 2;
    slot *t0 = calloc(3 * half, sizeof *t0), *t1 = t0 + half, *delta = t1 + half;
    number *left = calloc(3 * half, sizeof *left), *right = left + half, *rho = right + half;
    for (size_t j = 0; j < half; j++) {
        const number deviation = scale(sub(A[2 * j], A[2 * j + 1]), -1);
        left[j] = scale(add(A[2 * j], A[2 * j + 1]), -1);
        rho[j] = divide(deviation, left[j]);
        right[j] = sub(left[j], mul(rho[j], deviation));
        t0[j] = slot_half(slot_add(t[2 * j], t[2 * j + 1]));
        t1[j] =
            exchanged(twisted(exchanged(slot_half(slot_sub(t[2 * j], t[2 * j + 1]))), slots, j));
    }
    walk(w, t1, w->mirrored ? left : right, half, first + stride, 2 * stride);
    for (size_t j = 0; j < half; j++) {
        t1[j] = twisted(t1[j], slots, j);
        delta[j] = (slot){mul(t1[j].re, rho[j]), mul(t1[j].im, rho[j])};
        delta[j] = w->mirrored ? slot_sub((slot){integer(0), integer(0)}, delta[j]) : delta[j];
        t0[j] = slot_add(t0[j], delta[j]);
    }
    walk(w, t0, w->mirrored ? right : left, half, first, 2 * stride);
    for (size_t j = 0; j < half; j++) {
        t[2 * j] = slot_add(slot_sub(t0[j], delta[j]), t1[j]);
        t[2 * j + 1] = slot_sub(slot_sub(t0[j], delta[j]), t1[j]);
    }
    free(t0);
    free(left);
}

/* out += a b*, where b* is the adjoint. */
static void add_adjoint_product(int64_t *out, const int32_t *a, const int32_t *b, size_t n) {
    static int32_t adjoint[MAX_N];
    for (size_t i = 0; i < n; i++) {
        adjoint[i] = i == 0 ? b[0] : -b[n - i];
    }
    ref_add_product(out, 1, a, adjoint, n);
}

void ref_sample_in_fixed_point(int32_t z[2][REF_MAX_N], const int32_t *c, const ref_key *key,
                               const ref_sampler *sampler, double inverse_sigma) {
    static struct {
        int64_t a[MAX_N], b[MAX_N], target[2][MAX_N];
        slot t[MAX_SLOTS], L[MAX_SLOTS];
        number A[MAX_SLOTS];
    } v;
    const size_t n = (size_t)1 << key->scheme.logn;
    memset(&v, 0, sizeof v);
    add_adjoint_product(v.a, key->f, key->f, n);
    add_adjoint_product(v.a, key->g, key->g, n);
    add_adjoint_product(v.b, key->F, key->f, n);
    add_adjoint_product(v.b, key->G, key->g, n);
    ref_add_product(v.target[0], -1, c, key->F, n);
    ref_add_product(v.target[1], 1, c, key->f, n);
    FFT(v.L, v.a, 1, n / 2);
    for (size_t j = 0; j < n / 2; j++) {
        v.A[j] = v.L[j].re;
    }
    FFT(v.L, v.b, 1, n / 2);

    const number width = scale(bits((uint64_t)(inverse_sigma * 0x1p60)), 4);
    walk(&(walker){sampler, width, true, v.target[1], z[1]}, v.t, v.A, n / 2, 0, 1);
    for (size_t j = 0; j < n / 2; j++) {
        v.t[j] = slot_mul(v.t[j], (slot){divide(v.L[j].re, v.A[j]), divide(v.L[j].im, v.A[j])});
    }
    walk(&(walker){sampler, width, false, v.target[0], z[0]}, v.t, v.A, n / 2, 0, 1);
}
