/* The NTT of the back ends with fused kernels, for n = 512 or 1024, in passes of three stages over
 * eight vectors.
 *
 * The outer pass takes each 512 coefficients down to chunks of 64. In the middle pass every 16-byte
 * block of a vector belongs to another chunk, which the loads arrange, and it ends with polynomials
 * mod x^8 - zeta, one to a block. A transposition puts the last three stages across vectors too.
 *
 * Bounds are in units of q. An int16_t holds 2.66, and a product with a twiddle is within
 * 0.5 + 0.094 |a|. tests/proofs/transforms proves them. */
#ifndef TERCEL_RING_NTT_BLOCKS_IMPL_H
#define TERCEL_RING_NTT_BLOCKS_IMPL_H

#include "arch/barrett_schedule.h"
#include "ring/modular_impl.h"
#include "ring/ntt_twiddles.h"

#define OUTER_SIZE 512
#define CHUNK_SIZE 64
#define GROUP_SIZE (8 * VS_LANES) /* the coefficients in eight vectors */
#define EACH_OF_EIGHT(i) UNROLL for (size_t i = 0; (i) < 8; (i)++)

/* Within 0.78, and within 0.67 for |a| < 2.2. */
FORCE_INLINE vs vs_reduce_roughly(vs a) {
    return vs_sub(a, vs_mul_low(vs_mul_rounded(a, vs_splat(BARRETT_QUOTIENT_OF_ONE)), vs_splat(Q)));
}

typedef struct {
    vs power, twisted;
} twiddle;

FORCE_INLINE twiddle twiddle_of(size_t node, bool inverse) {
    const int16_t *table = inverse ? tercel_inverse_ntt_twiddles : tercel_ntt_twiddles;
    return (twiddle){vs_splat(table[node]), vs_splat(table[1024 + node])};
}

FORCE_INLINE vs vs_times(vs a, twiddle w) { return vs_montgomery_by(a, w.power, w.twisted); }

/* Entry 2^s + b is for block b of stage s. */
typedef struct {
    twiddle w[8];
} three_stages;

/* Of the stages below node t of the NTT's tree. */
FORCE_INLINE three_stages outer_twiddles(size_t t, bool inverse) {
    three_stages all;
    UNROLL
    for (size_t i = 1; i < 8; i++) {
        const size_t blocks = i < 2 ? 1 : i < 4 ? 2 : 4;
        all.w[i] = twiddle_of(t * blocks + i - blocks, inverse);
    }
    return all;
}

/* For the middle or the last stages of the group that starts at coefficient `at`. */
FORCE_INLINE const int16_t *inner_row(size_t n, size_t at, bool last, bool inverse) {
    return tercel_fused_twiddles + FUSED_TABLE_START(last, inverse) + (n - 512 + at) / 8;
}

FORCE_INLINE twiddle inner_twiddle(const int16_t *row, size_t i) {
    const vs power = vs_load(row + FUSED_ROW_LEN * (i - 1));
    return (twiddle){power, vs_twist(power)};
}

FORCE_INLINE three_stages inner_twiddles(size_t n, size_t at, bool last, bool inverse) {
    three_stages all;
    UNROLL
    for (size_t i = 1; i < 8; i++) {
        all.w[i] = inner_twiddle(inner_row(n, at, last, inverse), i);
    }
    return all;
}

FORCE_INLINE void forward_butterfly(vs *x, vs *y, twiddle w, bool reduce) {
    const vs kept = reduce ? vs_reduce(*x) : *x, product = vs_times(*y, w);
    *x = vs_add(kept, product);
    *y = vs_sub(kept, product);
}

/* Leaves the sum unreduced. */
FORCE_INLINE void inverse_butterfly(vs *x, vs *y, twiddle w) {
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

/* Block k of v[i] is the eight values at a + 8 i + CHUNK_SIZE k. */
FORCE_INLINE void gather_blocks(vs v[8], const int16_t *a) {
    EACH_OF_EIGHT(i) { v[i] = (vs)vw_load_blocks((const uint8_t *)(a + 8 * i), 2 * CHUNK_SIZE); }
}

FORCE_INLINE void scatter_blocks(int16_t *a, const vs v[8]) {
    EACH_OF_EIGHT(i) { vw_store_blocks((uint8_t *)(a + 8 * i), 2 * CHUNK_SIZE, (vw)v[i]); }
}

/* `is_small` is for values within 0.17, which need no reduction. `out` may be `in`. */
FORCE_INLINE void forward_outer_of(int16_t *out, const int16_t *in, size_t n, bool is_small) {
    if (n > OUTER_SIZE) {
        for (size_t i = 0; i < OUTER_SIZE; i += VS_LANES) {
            vs x = vs_load(in + i), y = vs_load(in + OUTER_SIZE + i);
            x = is_small ? x : vs_reduce_roughly(x);
            forward_butterfly(&x, &y, twiddle_of(1, false), false);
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
            forward_three(v, &twiddles, !is_small);
            store_group_of(out + at, CHUNK_SIZE, v);
        }
    }
}

OUT_OF_LINE void forward_outer(int16_t *out, const int16_t *in, size_t n) {
    forward_outer_of(out, in, n, false);
}

OUT_OF_LINE void forward_middle(int16_t *a, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, false, false);
        vs v[8];
        gather_blocks(v, a + at);
        forward_three(v, &twiddles, true);
        store_group_of(a + at, VS_LANES, v);
    }
}

/* Leaves each square of blocks transposed. */
OUT_OF_LINE void forward_last(int16_t *a, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, true, false);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        vs_transpose_blocks(v);
        forward_three(v, &twiddles, true);
        store_group_of(a + at, VS_LANES, v);
    }
}

OUT_OF_LINE void inverse_last(int16_t *a, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, true, true);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        inverse_stages(v, &twiddles, 3);
        vs_transpose_blocks(v);
        store_group_of(a + at, VS_LANES, v);
    }
}

OUT_OF_LINE void inverse_middle(int16_t *a, size_t n) {
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        const three_stages twiddles = inner_twiddles(n, at, false, true);
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        inverse_stages(v, &twiddles, 3);
        scatter_blocks(a + at, v);
    }
}

/* All but the transform's last stage. */
OUT_OF_LINE void inverse_outer(int16_t *a, size_t n) {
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

KERNEL void ntt(int16_t *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    forward_outer(a, a, n);
    forward_middle(a, n);
    forward_last(a, n);
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        vs v[8];
        load_group_of(v, a + at, VS_LANES);
        vs_transpose_blocks(v);
        scatter_blocks(a + at, v);
    }
}

KERNEL void inverse_ntt(int16_t *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    for (size_t at = 0; at < n; at += GROUP_SIZE) {
        vs v[8];
        gather_blocks(v, a + at);
        vs_transpose_blocks(v);
        store_group_of(a + at, VS_LANES, v);
    }
    inverse_last(a, n);
    inverse_middle(a, n);
    inverse_outer(a, n);
    for (size_t i = 0; i < n / 2; i += VS_LANES) {
        vs x = vs_load(a + i), y = vs_load(a + n / 2 + i);
        inverse_butterfly(&x, &y, twiddle_of(1, true));
        vs_store(a + i, vs_reduce_roughly(x));
        vs_store(a + n / 2 + i, y);
    }
}

#endif
