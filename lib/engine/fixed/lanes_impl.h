/* The loops of fft.h, tree.h and walk.h, on vectors. A pair of lanes is a slot, or two real
 * numbers. Memory is laid out as for one lane, and the results have the same bits. */
#ifndef TERCEL_ENGINE_FIXED_LANES_IMPL_H
#define TERCEL_ENGINE_FIXED_LANES_IMPL_H

#include "engine/fixed/number_impl.h"
#include "engine/fixed/tables.h"

#ifdef OWN_vq_mul_halves

#include "engine/fixed/number_lanes_impl.h"

/* Makes the call and is true, unless `count` slots do not fill a vector. */
#define DONE_IN_LANES(count, call) ((count) >= LANE_PAIRS && (call, true))

#define LANE_OF_PAIR(i, mask) ((i) / 2 ^ (mask))
#define LANE_HAS_BIT(i, bit) (0 - (uint64_t)((i) / (bit) % 2))

/* A slot x becomes direct x + crossed (x with its parts exchanged), up to signs. */
typedef struct {
    vq direct, crossed, odd;
} lane_twiddles;

FORCE_INLINE lane_twiddles one_twiddle(size_t half, size_t j) {
    const uint64_t *w = tercel_fixed_twiddles;
    return (lane_twiddles){vq_splat(w[half + j]), vq_splat(w[(half + j) ^ 1]),
                           vq_splat(0 - (uint64_t)(j % 2))};
}

/* From twiddle j of `half` on, for a multiple j of LANE_PAIRS. */
FORCE_INLINE lane_twiddles next_twiddles(size_t half, size_t j) {
    const vq w =
        (vq)vs_load_repeat((const int16_t *)&tercel_fixed_twiddles[half + j], VS_LANES / 2);
    return (lane_twiddles){SHUFFLE(vq, w, w, EACH_VF_LANE(LANE_OF_PAIR, 0)),
                           SHUFFLE(vq, w, w, EACH_VF_LANE(LANE_OF_PAIR, 1)),
                           {EACH_VF_LANE(LANE_HAS_BIT, 2)}};
}

FORCE_INLINE vx twist_lanes(vx x, lane_twiddles w, bool conjugate) {
    const vq imaginary = {EACH_VF_LANE(LANE_HAS_BIT, 1)};
    return vx_add_signed(vx_mul_fraction(x, w.direct), w.odd,
                         vx_mul_fraction(vx_swap_pairs(x), w.crossed),
                         conjugate ? imaginary : ~imaginary);
}

/* In these, the slots of a vector are `apart` cells apart, and the odd ones `stride` slots on. */
FORCE_INLINE void join_lanes(fx_slot *t, size_t stride, size_t apart, vx even, vx odd) {
    vx_store(&t->re, apart, vx_add(even, odd));
    vx_store(&t[stride].re, apart, vx_sub(even, odd));
}

FORCE_INLINE void butterfly_lanes(fx_slot *t, size_t stride, size_t apart, lane_twiddles w) {
    join_lanes(t, stride, apart, vx_load(&t->re, apart),
               twist_lanes(vx_load(&t[stride].re, apart), w, false));
}

/* A stage of the FFT. A vector takes neighbours that share a twiddle, where there are enough. */
OUT_OF_LINE void fft_stage_in_lanes(fx_slot *t, size_t stride, size_t half) {
    if (stride >= LANE_PAIRS) {
        for (size_t j = 0; j < half; j++, t += 2 * stride) {
            const lane_twiddles w = one_twiddle(half, j);
            for (size_t i = 0; i < stride; i += LANE_PAIRS) {
                butterfly_lanes(t + i, stride, 2, w);
            }
        }
        return;
    }
    for (size_t j = 0; j < half; j += LANE_PAIRS, t += VQ_LANES * stride) {
        const lane_twiddles w = next_twiddles(half, j);
        for (size_t i = 0; i < stride; i++) {
            butterfly_lanes(t + i, stride, 4 * stride, w);
        }
    }
}

OUT_OF_LINE void split_in_lanes(fx_slot *t, size_t stride, size_t half) {
    const size_t apart = 4 * stride;
    for (size_t j = 0; j < half; j += LANE_PAIRS, t += VQ_LANES * stride) {
        const vx x = vx_load(&t->re, apart), y = vx_load(&t[stride].re, apart);
        vx_store(&t->re, apart, vx_half(vx_add(x, y)));
        vx_store(&t[stride].re, apart,
                 twist_lanes(vx_half(vx_sub(x, y)), next_twiddles(half, j), true));
    }
}

/* The even slots, with rho times the odd ones added or taken off. */
FORCE_INLINE vx corrected_lanes(const fx_slot *t, size_t apart, vx odd, vx rho, bool subtract) {
    const vx even = vx_load(&t->re, apart), change = vx_mul_ratio(odd, rho);
    return subtract ? vx_sub(even, change) : vx_add(even, change);
}

OUT_OF_LINE void turn_in_lanes(fx_slot *t, size_t stride, size_t half, const fx_cell *rho,
                               size_t step, bool mirrored) {
    const size_t apart = 4 * stride;
    for (size_t j = 0; j < half; j += LANE_PAIRS, t += VQ_LANES * stride) {
        const vx odd = twist_lanes(vx_load(&t[stride].re, apart), next_twiddles(half, j), false);
        vx_store(&t[stride].re, apart, odd);
        vx_store(&t->re, apart,
                 corrected_lanes(t, apart, odd, vx_load_twice(rho + j * step, step), mirrored));
    }
}

OUT_OF_LINE void merge_in_lanes(fx_slot *t, size_t stride, size_t half, const fx_cell *rho,
                                size_t step, bool mirrored) {
    const size_t apart = 4 * stride;
    for (size_t j = 0; j < half; j += LANE_PAIRS, t += VQ_LANES * stride) {
        const vx odd = vx_load(&t[stride].re, apart), ratio = vx_load_twice(rho + j * step, step);
        join_lanes(t, stride, apart, corrected_lanes(t, apart, odd, ratio, !mirrored), odd);
    }
}

OUT_OF_LINE void multiply_in_lanes(fx_slot *t, const fx_slot *factors, size_t slots) {
    const vq imaginary = {EACH_VF_LANE(LANE_HAS_BIT, 1)};
    for (size_t j = 0; j < slots; j += LANE_PAIRS) {
        const vx x = vx_load(&t[j].re, 2);
        vx re = vx_load(&factors[j].re, 2), im = re;
        vx_transpose(&re, &im);
        vx_store(
            &t[j].re, 2,
            vx_add_signed(vx_mul(x, re), vq_splat(0), vx_mul(vx_swap_pairs(x), im), ~imaginary));
    }
}

OUT_OF_LINE void inverse_roots_in_lanes(uint64_t *out, const fx_cell *in, size_t count) {
    for (size_t i = 0; i < count; i += VQ_LANES) {
        vq_store(out + i, vx_inverse_root(vx_load(in + i, 2)));
    }
}

/* A pair of inverses serves two neighbouring slots. */
OUT_OF_LINE void divide_in_lanes(fx_slot *b, const fx_cell *a, size_t slots) {
    for (size_t j = 0; j < slots; j += VQ_LANES) {
        const vx_inverse inverse = vx_invert(vx_load(a + j, 2));
        vx re = vx_load(&b[j].re, 4), im = vx_load(&b[j + 1].re, 4);
        vx_transpose(&re, &im);
        re = vx_divide(re, inverse);
        im = vx_divide(im, inverse);
        vx_transpose(&re, &im);
        vx_store(&b[j].re, 4, re);
        vx_store(&b[j + 1].re, 4, im);
    }
}

/* A level of store_tree. Its `count` decompositions take cells that are `stride` apart. */
OUT_OF_LINE void decompose_in_lanes(fx_cell *rho, fx_cell *diagonal, size_t stride, size_t count) {
    const size_t gap = stride == 1 ? 2 : stride, step = gap < VQ_LANES ? gap : 2;
    const size_t apart = gap < VQ_LANES ? 2 * gap : 2;
    for (size_t block = 0; block < count; block += LANE_PAIRS * step) {
        for (size_t i = block; i < block + step; i += 2) {
            fx_cell *cells = diagonal + 2 * i - (i & (gap - 1));
            vx x = vx_load(cells, apart), y = vx_load(cells + gap, apart);
            if (stride == 1) {
                vx_transpose(&x, &y);
            }
            vx left = vx_half(vx_add(x, y));
            const vx deviation = vx_half(vx_sub(x, y));
            const vx ratio = vx_divide(deviation, vx_invert(left));
            vx right = vx_sub(left, vx_mul_ratio(deviation, ratio));
            if (stride == 1) {
                vx_transpose(&left, &right);
            }
            vx_store(cells, apart, left);
            vx_store(cells + gap, apart, right);
            vx_store(rho + i, step, ratio);
        }
    }
}

#else

#define DONE_IN_LANES(count, call) 0

#endif

#endif
