/* s1 = c - s2 h and both norms, over the passes of ntt_blocks_impl.h, whose units the bounds share.
 * A key in coefficients is multiplied mod x^8 - zeta, which spares the last three stages of three
 * transforms. One that is already transformed needs them. */
#ifndef TERCEL_RING_FUSED_IMPL_H
#define TERCEL_RING_FUSED_IMPL_H

#include "arch/fused.h"
#include "ring/equation.h"
#include "ring/ntt_blocks_impl.h"
#include "ring/pointwise_impl.h"

#define EACH_OF_FOUR(i) UNROLL for (size_t i = 0; (i) < 4; (i)++)

/* a = a b / R mod x^8 - zeta, within 1.1. Two neighbours have the zeta of their last stage, and its
 * negative. Four vectors go through each step together, since one alone would wait for each. */
FORCE_INLINE void multiply_blocks(int16_t *a, const int16_t *b, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE / 2) {
        const int16_t *row = inner_row(n, at / GROUP_SIZE * GROUP_SIZE, false, false);
        const size_t first = at % GROUP_SIZE == 0 ? 4 : 6;
        vs x[4], y[4], wrapped[4], low[4], high[4];
        EACH_OF_FOUR(i) {
            y[i] = vs_load(b + at + i * VS_LANES);
            wrapped[i] = vs_times(y[i], inner_twiddle(row, first + i / 2));
            x[i] = vs_reduce(vs_load(a + at + i * VS_LANES));
        }
        EACH_OF_FOUR(i) {
            vs_convolve_blocks(&low[i], &high[i], x[i], vs_reduce_roughly(y[i]),
                               i % 2 ? vs_sub(vs_splat(0), wrapped[i]) : wrapped[i]);
        }
        EACH_OF_FOUR(i) {
            vs_store(a + at + i * VS_LANES,
                     vs_sub(high[i], vs_mul_high(vs_twist(low[i]), vs_splat(Q))));
        }
    }
}

/* a = a h / R, for values of a in the order of forward_last, and of h within 1. */
FORCE_INLINE void multiply_values(int16_t *a, const int16_t *h, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        vs v[8];
        gather_blocks(v, h + at);
        vs_transpose_blocks(v);
        EACH_OF_EIGHT(i) { v[i] = vs_montgomery(vs_load(a + at + i * VS_LANES), v[i]); }
        store_group_of(a + at, VS_LANES, v);
    }
}

/* c - a, centred. With c < 5 q, c - (2 q + Q_HALF) is within 2.5. */
FORCE_INLINE vs subtract_from_point(const int16_t *point, vs a) {
    const vs lowered = vs_reduce_roughly(vs_sub(vs_load(point), vs_splat(2 * Q + Q_HALF)));
    return vs_reduce(vs_add(lowered, vs_sub(vs_splat(Q_HALF), a)));
}

typedef struct {
    twiddle for_sum, for_difference;
} last_twiddles;

/* The last stage also scales: the product divides by R, and the way back doubles at each stage. */
FORCE_INLINE last_twiddles last_twiddles_for(tercel_key_domain domain, unsigned logn) {
    const uint32_t whole = (uint32_t)(multiplier_factor(logn) + Q); /* R^2 / n */
    const uint32_t factor = domain == KEY_MULTIPLIER ? R_MOD_Q
                            : domain == KEY_NTT      ? whole
                                                     : 8 * whole;
    const vs scale = vs_splat((int16_t)((int32_t)((factor + Q_HALF) % Q) - Q_HALF));
    const vs scaled = vs_reduce(vs_times(scale, twiddle_of(1, true)));
    return (last_twiddles){{scale, vs_twist(scale)}, {scaled, vs_twist(scaled)}};
}

/* From 1.3 to 0.8. */
FORCE_INLINE void last_butterfly(vs *x, vs *y, const last_twiddles *last) {
    inverse_butterfly(x, y, last->for_difference);
    *x = vs_times(*x, last->for_sum);
}

/* The last stage, and the rest of the equation. */
FORCE_INLINE tercel_measure measure_difference(const int16_t *a, const int16_t *point, size_t n,
                                               last_twiddles last, int16_t limit) {
    vs largest = vs_splat(0);
    vw sum = vw_splat(0), seen = sum;
    for (size_t i = 0; i < n / 2; i += VS_LANES) {
        vs x = vs_load(a + i), y = vs_load(a + n / 2 + i);
        last_butterfly(&x, &y, &last);
        x = subtract_from_point(point + i, x);
        y = subtract_from_point(point + n / 2 + i, y);
        largest = vs_max_abs(vs_max_abs(largest, x), y);
        sum += vs_dot(x, x) + vs_dot(y, y);
        seen |= sum;
    }
    return measure_from_lanes(sum, seen, vs_sub(vs_splat(limit), largest));
}

static void measure_equation(tercel_vector_measures *measures, int16_t *s2, const int16_t *h,
                             tercel_key_domain domain, const int16_t *point, int16_t *scratch,
                             unsigned logn) {
    const size_t n = (size_t)1 << logn;
    vw squares = vw_splat(0); /* each at most 64 2 2047^2 < 2^31 */
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        EACH_OF_EIGHT(i) {
            const vs x = vs_load(s2 + at + i * VS_LANES);
            squares += vs_dot(x, x);
        }
    }
    measures->s2 = measure_from_lanes(squares, squares, vs_splat(0));

    forward_outer_of(s2, s2, n, true);
    forward_middle(s2, n);
    if (domain == KEY_COEFFICIENTS) {
        forward_outer(scratch, h, n);
        forward_middle(scratch, n);
        multiply_blocks(s2, scratch, n);
    } else {
        forward_last(s2, n);
        multiply_values(s2, h, n);
        inverse_last(s2, n);
    }
    inverse_middle(s2, n);
    inverse_outer(s2, n);
    measures->s1 =
        measure_difference(s2, point, n, last_twiddles_for(domain, logn), measures->s1_limit);
}

#endif
