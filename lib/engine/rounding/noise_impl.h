/* The noise: for each leaf, two values X such that the nearest integer to c + X is a discrete
 * Gaussian about c, whatever the centre c. X = g (sigma + lambda H) for a standard normal g, which
 * comes from Box and Muller's method. docs/internals/rounding.md has the formulas and their proof,
 * which reads this file: the order of the operations matters. All is secret.
 *
 * Each function takes NOISE_WAYS vectors through a step together, so that their chains overlap. */
#ifndef TERCEL_ENGINE_ROUNDING_NOISE_IMPL_H
#define TERCEL_ENGINE_ROUNDING_NOISE_IMPL_H

#include "arch/newton_impl.h"
#include "engine/rounding/tables.h"
#include "sampler/tables.h"

#define NOISE_WAYS 4
#define NOISE_STEP (NOISE_WAYS * VF_LANES)
#define EACH_WAY UNROLL for (size_t u = 0; u < NOISE_WAYS; u++)

#define MANTISSA 0x000FFFFFFFFFFFFFU
#define TWO_TO_52_BITS 0x4330000000000000U
#define TWO_TO_MINUS_52_BITS 0x3CB0000000000000U
#define LOW_OFFSET_BITS 0x3CAFFFFFFFFE0000U /* 2^-52 - 2^-88 */
#define ROOT_HALF_BITS 0x3FE6A09E667F3BCDU
#define ANGLE_MIDDLE_BITS 0x4338000000000000U /* 2^52 + 2^51 */
#define ANGLE_UNIT_BITS 0x3CB921FB54442D18U   /* 2^-52 pi / 2 */
#define SHAPE_MIDDLE_BITS 0x3FDE000000000000U /* 15 / 32 */
#define POLE_SLOPE_BITS 0xC030000000000000U   /* -16 */
#define POLE_BITS 0x4038000000000000U         /* 24 */

/* a b + c, or c - a b, in its place in the order of the ways. */
FORCE_INLINE vf noise_fma(vf a, vf b, vf c) { return vf_in_order(vf_mul_add(a, b, c)); }
FORCE_INLINE vf noise_fnma(vf a, vf b, vf c) { return noise_fma(vf_neg(a), b, c); }

/* u in [2^-88, 1), from 52 bits of w0, and 52 lower ones from the rest of it, of w1, and w2. */
FORCE_INLINE vq uniform_of(vq w0, vq w1, vq w2) {
    const vf high = vf_sub(vf_from_bits((w0 & MANTISSA) | ONE_BITS), vf_splat(ONE_BITS));
    const vq lower = w0 >> 52 << 40 | w1 >> 56 << 32 | w2;
    const vf low = vf_sub(vf_from_bits(lower | TWO_TO_MINUS_52_BITS), vf_splat(LOW_OFFSET_BITS));
    const vq sum = vf_bits(vf_add(high, low));
    return sum - ((sum + MANTISSA + 1) >> 62); /* 1 becomes the number before it */
}

/* u = 2^-e (1 + x), with 1 + x in [sqrt(1/2), sqrt 2). */
FORCE_INLINE void reduce_uniform_value(vf *e, vf *x, vq u) {
    const vq moved = u + (ONE_BITS - ROOT_HALF_BITS);
    *e = vf_sub(vf_splat(TWO_TO_52_BITS + 1023), vf_from_bits(moved >> 52 | TWO_TO_52_BITS));
    *x = vf_sub(vf_from_bits((moved & MANTISSA) + ROOT_HALF_BITS), vf_splat(ONE_BITS));
}

/* -ln u */
FORCE_INLINE void minus_logarithms(vf out[], const vf e[], const vf x[], const f64 *log) {
    vf square[NOISE_WAYS], even[NOISE_WAYS], odd[NOISE_WAYS];
    EACH_WAY {
        square[u] = vf_mul(x[u], x[u]);
        even[u] = vf_splat(log[18]);
        odd[u] = vf_splat(log[19]);
    }
    UNROLL
    for (size_t j = 2; j < 20; j += 2) {
        EACH_WAY { even[u] = noise_fma(even[u], square[u], vf_splat(log[18 - j])); }
        EACH_WAY { odd[u] = noise_fma(odd[u], square[u], vf_splat(log[19 - j])); }
    }
    EACH_WAY { odd[u] = noise_fma(odd[u], x[u], even[u]); }
    EACH_WAY { out[u] = noise_fma(e[u], vf_splat(LN2_BITS), vf_mul(odd[u], x[u])); }
}

/* One step of Goldschmidt's method: r nears sqrt(L), and h nears 1 / (2 sqrt L). */
FORCE_INLINE void refine_roots(vf r[], vf h[]) {
    vf d[NOISE_WAYS];
    EACH_WAY { d[u] = noise_fnma(r[u], h[u], vf_splat(HALF_BITS)); }
    EACH_WAY {
        r[u] = noise_fma(r[u], d[u], r[u]);
        h[u] = noise_fma(h[u], d[u], h[u]);
    }
}

/* Newton's last step corrects the roundings of the earlier ones. */
FORCE_INLINE vf finish_root(vf L, vf r, vf h) {
    return vf_mul_add(vf_mul_add(vf_neg(r), r, L), h, r);
}

FORCE_INLINE void square_roots(vf r[], const vf L[]) {
    vf h[NOISE_WAYS];
    EACH_WAY {
        const vf y = inverse_root_guess(L[u]);
        r[u] = vf_mul(L[u], y);
        h[u] = vf_scale(y, -1);
    }
    UNROLL
    for (unsigned step = 0; step < 3; step++) {
        refine_roots(r, h);
    }
    EACH_WAY { r[u] = finish_root(L[u], r[u], h[u]); }
}

/* t in (-pi/4, pi/4), from the low 52 bits of w1. */
FORCE_INLINE vf angle_of(vq w1) {
    const vf whole =
        vf_sub(vf_from_bits((w1 & MANTISSA) | TWO_TO_52_BITS), vf_splat(ANGLE_MIDDLE_BITS));
    return vf_mul(vf_add(whole, vf_splat(HALF_BITS)), vf_splat(ANGLE_UNIT_BITS));
}

/* The sizes of two independent standard normals: r (cos t - sin t) and r (cos t + sin t). */
FORCE_INLINE void normals(vf g0[], vf g1[], const vf r[], const vf t[], const f64 *cosine,
                          const f64 *sine) {
    vf square[NOISE_WAYS], c[NOISE_WAYS], s[NOISE_WAYS];
    EACH_WAY {
        square[u] = vf_mul(t[u], t[u]);
        c[u] = vf_splat(cosine[6]);
        s[u] = vf_splat(sine[6]);
    }
    UNROLL
    for (size_t j = 1; j < 7; j++) {
        EACH_WAY { c[u] = noise_fma(c[u], square[u], vf_splat(cosine[6 - j])); }
        EACH_WAY { s[u] = noise_fma(s[u], square[u], vf_splat(sine[6 - j])); }
    }
    EACH_WAY {
        g0[u] = vf_mul(r[u], noise_fnma(s[u], t[u], c[u]));
        g1[u] = vf_mul(r[u], noise_fma(s[u], t[u], c[u]));
    }
}

/* s = lambda^2 - 15/32 */
FORCE_INLINE vf shape_variable(vf lambda_squared) {
    return vf_sub(lambda_squared, vf_splat(SHAPE_MIDDLE_BITS));
}

/* v = w / (b + w), with w = (g lambda)^2 and b = 24 - 16 s. One reciprocal serves both normals. */
FORCE_INLINE void shape_arguments(vf v0[], vf v1[], const vf g0[], const vf g1[],
                                  const vf lambda[]) {
    vf y[NOISE_WAYS], k[NOISE_WAYS];
    EACH_WAY {
        const vf square = vf_mul(lambda[u], lambda[u]);
        const vf b =
            vf_mul_add(shape_variable(square), vf_splat(POLE_SLOPE_BITS), vf_splat(POLE_BITS));
        const vf w0 = vf_mul(vf_mul(g0[u], g0[u]), square),
                 w1 = vf_mul(vf_mul(g1[u], g1[u]), square);
        const vf d0 = vf_add(b, w0), d1 = vf_add(b, w1), d = vf_mul(d0, d1);
        v0[u] = vf_mul(w0, d1);
        v1[u] = vf_mul(w1, d0);
        y[u] = reciprocal_guess(d);
        k[u] = noise_fnma(d, y[u], vf_splat(ONE_BITS));
    }
    UNROLL
    for (unsigned step = 0; step < 3; step++) { /* a fourth square could be subnormal */
        EACH_WAY {
            y[u] = noise_fma(y[u], k[u], y[u]);
            k[u] = vf_mul(k[u], k[u]);
        }
    }
    EACH_WAY {
        const vf inverse = noise_fma(y[u], k[u], y[u]);
        v0[u] = vf_mul(v0[u], inverse);
        v1[u] = vf_mul(v1[u], inverse);
    }
}

/* The coefficients of H in v, which depend on the width alone: way u has c[NOISE_WAYS j + u]. */
FORCE_INLINE void shape_coefficients(vf c[], const vf lambda[], const f64 *shape) {
    static const size_t lengths[16] = {9, 9, 9, 8, 8, 8, 7, 7, 7, 7, 6, 6, 6, 5, 5, 4};
    vf s[NOISE_WAYS];
    EACH_WAY { s[u] = shape_variable(vf_mul(lambda[u], lambda[u])); }
    UNROLL
    for (size_t j = 0; j < 16; j++) {
        const f64 *row = shape + 9 * j;
        vf sum[NOISE_WAYS];
        EACH_WAY { sum[u] = vf_splat(row[lengths[j] - 1]); }
        UNROLL
        for (size_t k = 1; k < lengths[j]; k++) {
            EACH_WAY { sum[u] = noise_fma(sum[u], s[u], vf_splat(row[lengths[j] - 1 - k])); }
        }
        EACH_WAY { c[NOISE_WAYS * j + u] = sum[u]; }
    }
}

/* Replaces each v by H. */
FORCE_INLINE void shape_values(vf v0[], vf v1[], const vf c[]) {
    vf h0[NOISE_WAYS], h1[NOISE_WAYS];
    EACH_WAY {
        h0[u] = c[NOISE_WAYS * 15 + u];
        h1[u] = h0[u];
    }
    UNROLL
    for (size_t j = 1; j < 16; j++) {
        EACH_WAY {
            h0[u] = noise_fma(h0[u], v0[u], c[NOISE_WAYS * (15 - j) + u]);
            h1[u] = noise_fma(h1[u], v1[u], c[NOISE_WAYS * (15 - j) + u]);
        }
    }
    EACH_WAY {
        v0[u] = h0[u];
        v1[u] = h1[u];
    }
}

FORCE_INLINE vf shaped(vf g, vf H, vf lambda, vf sigma) {
    return vf_mul(g, vf_mul_add(H, lambda, sigma));
}

#endif
