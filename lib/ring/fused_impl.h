/* s1 = c - s2 h and both norms, in passes of three NTT stages over eight vectors.
 *
 * The outer passes take each 512 coefficients down to chunks of 64. In the middle pass every
 * 16-byte block of a vector belongs to another chunk, which the loads arrange, and it ends with
 * polynomials mod x^8 - zeta, one to a block. A key in coefficients is multiplied right there. One
 * that is already transformed needs the last three stages, which a transposition puts across
 * vectors too.
 *
 * Bounds are in units of q. An int16_t holds 2.66, and a product with a twiddle is within
 * 0.5 + 0.094 |a|. tests/proofs/fused runs this file on the bounds themselves. */
#ifndef TERCEL_RING_FUSED_IMPL_H
#define TERCEL_RING_FUSED_IMPL_H

#include "arch/barrett_schedule.h"
#include "arch/fused.h"
#include "ring/equation.h"
#include "ring/ntt_impl.h"
#include "ring/pointwise_impl.h"

#define OUTER_SIZE 512
#define CHUNK_SIZE 64
#define GROUP_SIZE (8 * VS_LANES) /* the coefficients in eight vectors */
#define EACH_OF_EIGHT(i) UNROLL for (size_t i = 0; (i) < 8; (i)++)

/* Within 0.78, and within 0.67 for |a| < 2.2. */
FORCE_INLINE vs vs_reduce_roughly(vs a) {
    return vs_sub(a, vs_mul_low(vs_mul_rounded(a, vs_splat(BARRETT_QUOTIENT_OF_ONE)), vs_splat(Q)));
}

FORCE_INLINE vs vs_times(vs a, ntt_twiddle w) { return vs_montgomery_by(a, w.power, w.twisted); }

/* Entry 2^s + b is for block b of stage s. */
typedef struct {
    ntt_twiddle w[8];
} three_stages;

/* Of the stages below node t of the NTT's tree. */
FORCE_INLINE three_stages outer_twiddles(size_t t, bool inverse) {
    three_stages all;
    UNROLL
    for (size_t i = 1; i < 8; i++) {
        const size_t blocks = i < 2 ? 1 : i < 4 ? 2 : 4;
        all.w[i] = ntt_twiddles(t * blocks + i - blocks, 1, inverse);
    }
    return all;
}

/* Of the middle or the last stages, for the group that starts at coefficient `at`. */
FORCE_INLINE three_stages inner_twiddles(size_t n, size_t at, bool last, bool inverse) {
    const int16_t *row =
        tercel_fused_twiddles + FUSED_TABLE_START(last, inverse) + (n - 512 + at) / 8;
    three_stages all;
    UNROLL
    for (size_t i = 1; i < 8; i++, row += 2 * FUSED_ROW_LEN) {
        all.w[i] = (ntt_twiddle){vs_load(row), vs_load(row + FUSED_ROW_LEN)};
    }
    return all;
}

FORCE_INLINE void forward_butterfly(vs *x, vs *y, ntt_twiddle w, bool reduce) {
    const vs kept = reduce ? vs_reduce(*x) : *x, product = vs_times(*y, w);
    *x = vs_add(kept, product);
    *y = vs_sub(kept, product);
}

/* Leaves the sum unreduced. */
FORCE_INLINE void inverse_butterfly(vs *x, vs *y, ntt_twiddle w) {
    const vs sum = vs_add(*x, *y);
    *y = vs_times(vs_sub(*x, *y), w);
    *x = sum;
}

/* Bounds go to 1.25, 1.87 and 2.55: from any value if it reduces, and otherwise from 0.69. */
FORCE_INLINE void forward_three(vs v[8], const three_stages *twiddles, bool reduce) {
    UNROLL
    for (size_t half = 4; half > 0; half /= 2) {
        EACH_OF_EIGHT(i) {
            if ((i & half) == 0) {
                forward_butterfly(&v[i], &v[i + half], twiddles->w[(8 + i) / (2 * half)],
                                  reduce && half == 4);
            }
        }
    }
}

/* From 1.33, bounds go to 0.78, 0.67 and 1.3. Two sums of 0.67 would be too much, so half of the
 * second stage's are reduced exactly. */
FORCE_INLINE void inverse_stages(vs v[8], const three_stages *twiddles, size_t stages) {
    UNROLL
    for (size_t stage = 0; stage < stages; stage++) {
        const size_t half = (size_t)1 << stage;
        EACH_OF_EIGHT(i) {
            if ((i & half) == 0) {
                inverse_butterfly(&v[i], &v[i + half], twiddles->w[(8 + i) / (2 * half)]);
                v[i] = stage == 2            ? v[i]
                       : stage == 1 && i < 4 ? vs_reduce(v[i])
                                             : vs_reduce_roughly(v[i]);
            }
        }
    }
}

FORCE_INLINE void load_group_of(vs v[8], const int16_t *a, size_t stride) {
    EACH_OF_EIGHT(i) { v[i] = vs_load(a + i * stride); }
}

FORCE_INLINE void store_group_of(int16_t *a, size_t stride, const vs v[8]) {
    EACH_OF_EIGHT(i) { vs_store(a + i * stride, v[i]); }
}

/* Block k of v[i] is the eight values at a + step i + block_step k. */
FORCE_INLINE void gather_blocks(vs v[8], const int16_t *a, size_t step, size_t block_step) {
    EACH_OF_EIGHT(i) { v[i] = (vs)vw_load_blocks((const uint8_t *)(a + i * step), 2 * block_step); }
}

/* For s2, within 0.17, or for a key, which is within 1 and so needs a reduction. */
FORCE_INLINE void forward_outer(int16_t *out, const int16_t *in, size_t n, bool reduce) {
    if (n > OUTER_SIZE) {
        for (size_t i = 0; i < OUTER_SIZE; i += VS_LANES) {
            vs x = vs_load(in + i), y = vs_load(in + OUTER_SIZE + i);
            forward_butterfly(&x, &y, ntt_twiddles(1, 1, false), false);
            vs_store(out + i, x);
            vs_store(out + OUTER_SIZE + i, y);
        }
        in = out;
    }
    for (size_t first = 0; first < n; first += OUTER_SIZE) {
        const three_stages twiddles = outer_twiddles((n + first) / OUTER_SIZE, false);
        for (size_t at = first; at < first + CHUNK_SIZE; at += VS_LANES) {
            vs v[8];
            load_group_of(v, in + at, CHUNK_SIZE);
            forward_three(v, &twiddles, reduce);
            store_group_of(out + at, CHUNK_SIZE, v);
        }
    }
}

FORCE_INLINE void forward_middle(int16_t *a, size_t n, bool transpose) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, false, false);
        vs v[8];
        gather_blocks(v, a + at, 8, CHUNK_SIZE);
        forward_three(v, &twiddles, true);
        if (transpose) {
            vs_transpose_blocks(v);
        }
        store_group_of(a + at, VS_LANES, v);
    }
}

/* a = a b / R mod x^8 - zeta, within 1.1. Two neighbours have the zeta of their last stage, and its
 * negative. */
FORCE_INLINE void multiply_blocks(int16_t *a, const int16_t *b, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, false, false);
        EACH_OF_EIGHT(i) {
            const ntt_twiddle zeta = twiddles.w[4 + i / 2];
            const vs factor = vs_load(b + at + i * VS_LANES);
            const vs wrapped = vs_times(factor, zeta);
            vs low, high;
            vs_convolve_blocks(&low, &high, vs_reduce(vs_load(a + at + i * VS_LANES)),
                               vs_reduce_roughly(factor),
                               i % 2 ? vs_sub(vs_splat(0), wrapped) : wrapped);
            vs_store(a + at + i * VS_LANES, vs_sub(high, vs_mul_high(vs_twist(low), vs_splat(Q))));
        }
    }
}

/* The last stages, the product with NTT(h), which is within 1, and those stages back. */
FORCE_INLINE void multiply_values(int16_t *a, const int16_t *h, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, true, false);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        forward_three(v, &twiddles, true);
        store_group_of(a + at, VS_LANES, v);
    }
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        vs v[8];
        gather_blocks(v, h + at, 8, CHUNK_SIZE);
        vs_transpose_blocks(v);
        EACH_OF_EIGHT(i) { v[i] = vs_montgomery(vs_load(a + at + i * VS_LANES), v[i]); }
        store_group_of(a + at, VS_LANES, v);
    }
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, true, true);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        inverse_stages(v, &twiddles, 3);
        vs_transpose_blocks(v);
        store_group_of(a + at, VS_LANES, v);
    }
}

FORCE_INLINE void inverse_middle(int16_t *a, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, false, true);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        inverse_stages(v, &twiddles, 3);
        EACH_OF_EIGHT(i) { vw_store_blocks((uint8_t *)(a + at + 8 * i), 2 * CHUNK_SIZE, (vw)v[i]); }
    }
}

/* All but the transform's last stage. */
FORCE_INLINE void inverse_outer(int16_t *a, size_t n) {
    for (size_t first = 0; first < n; first += OUTER_SIZE) {
        const three_stages twiddles = outer_twiddles((n + first) / OUTER_SIZE, true);
        for (size_t at = first; at < first + CHUNK_SIZE; at += VS_LANES) {
            vs v[8];
            load_group_of(v, a + at, CHUNK_SIZE);
            n > OUTER_SIZE ? inverse_stages(v, &twiddles, 3) : inverse_stages(v, &twiddles, 2);
            store_group_of(a + at, CHUNK_SIZE, v);
        }
    }
}

/* c - a, centred. With c < 5 q, c - (2 q + Q_HALF) is within 2.5. */
FORCE_INLINE vs subtract_from_point(const int16_t *point, vs a) {
    const vs lowered = vs_reduce_roughly(vs_sub(vs_load(point), vs_splat(2 * Q + Q_HALF)));
    return vs_reduce(vs_add(lowered, vs_sub(vs_splat(Q_HALF), a)));
}

/* The last stage, which also multiplies by scale / R, and the rest of the equation. */
FORCE_INLINE tercel_measure measure_difference(const int16_t *a, const int16_t *point, size_t n,
                                               int16_t scale, int16_t limit) {
    const ntt_twiddle for_sum = {vs_splat(scale), vs_twist(vs_splat(scale))};
    const vs scaled = vs_reduce(vs_times(for_sum.power, ntt_twiddles(1, 1, true)));
    const ntt_twiddle for_difference = {scaled, vs_twist(scaled)};
    vs largest = vs_splat(0);
    vw sum = vw_splat(0), seen = sum;
    for (size_t i = 0; i < n / 2; i += VS_LANES) {
        vs x = vs_load(a + i), y = vs_load(a + n / 2 + i);
        inverse_butterfly(&x, &y, for_difference);
        x = subtract_from_point(point + i, vs_times(x, for_sum));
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

    /* The product divides by R, and the way back multiplies by 2 for each stage. */
    int32_t scale = domain == KEY_MULTIPLIER ? R_MOD_Q : multiplier_factor(logn);
    forward_outer(s2, s2, n, false);
    if (domain == KEY_COEFFICIENTS) {
        scale = (8 * (scale + Q) + Q_HALF) % Q - Q_HALF;
        forward_outer(scratch, h, n, true);
        forward_middle(s2, n, false);
        forward_middle(scratch, n, false);
        multiply_blocks(s2, scratch, n);
    } else {
        forward_middle(s2, n, true);
        multiply_values(s2, h, n);
    }
    inverse_middle(s2, n);
    inverse_outer(s2, n);
    measures->s1 = measure_difference(s2, point, n, (int16_t)scale, measures->s1_limit);
}

#endif
