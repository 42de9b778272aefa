/* The NTT modulo PRIME, on 32-bit lanes. Residues are in [0, PRIME), and all is secret. */
#ifndef TERCEL_ENGINE_FIXED_PRIME_NTT_IMPL_H
#define TERCEL_ENGINE_FIXED_PRIME_NTT_IMPL_H

#include "engine/fixed/number_impl.h"
#include "engine/fixed/tables.h"

#define PRIME_INVERSE 0x88000001U /* mod 2^32 */

typedef uint32_t MAY_ALIAS residue;

/* For -PRIME <= x < PRIME. */
FORCE_INLINE vw prime_lift(vw x) { return x + (vw_less(x, vw_splat(0)) & PRIME); }

#ifdef OWN_vq_mul_halves

/* For the lower halves of a and b: a b / 2^32, within PRIME, in the upper half, and 0 below it. */
FORCE_INLINE vq reduce_halves(vq a, vq b) {
    const vq product = vq_mul_halves(a, b);
    return product -
           vq_mul_halves(vq_mul_halves(product, vq_splat(PRIME_INVERSE)), vq_splat(PRIME));
}

/* a b / 2^32, for any a. */
FORCE_INLINE vw prime_mul(vw a, vw b) {
    return prime_lift(
        (vw)(reduce_halves((vq)a, (vq)b) >> 32 | reduce_halves((vq)a >> 32, (vq)b >> 32)));
}

#else

/* Compilers see the widening product in this loop. */
FORCE_INLINE vw high_products(vw a, vw b) {
    uint32_t x[VW_LANES], y[VW_LANES];
    vw_store(x, a);
    vw_store(y, b);
    for (size_t i = 0; i < VW_LANES; i++) {
        x[i] = (uint32_t)((uint64_t)x[i] * y[i] >> 32);
    }
    return vw_load(x);
}

FIXED_STEP vw prime_mul(vw a, vw b) {
    return prime_lift(high_products(a, b) -
                      high_products(a * (b * PRIME_INVERSE), vw_splat(PRIME)));
}

#endif

FORCE_INLINE vw prime_add(vw a, vw b) { return prime_lift(a + b - PRIME); }

/* The inverse takes minus the inverse of the twiddle. */
FORCE_INLINE void prime_butterfly(vw *x, vw *y, vw w, bool inverse) {
    const vw u = *x, v = inverse ? *y : prime_mul(*y, w);
    *x = prime_add(u, v);
    *y = inverse ? prime_mul(v - u + PRIME, w) : prime_lift(u - v);
}

/* Of a stage with that many blocks. Its inverse twiddles are its own, negated and reversed. */
FORCE_INLINE size_t twiddle_index(size_t blocks, size_t block, bool inverse) {
    return inverse ? 2 * blocks - 1 - block : blocks + block;
}

/* One lane makes do with the short table. */
FORCE_INLINE vw prime_twiddle(size_t t) {
#if VW_LANES == 1
    return prime_mul(tercel_prime_factors[t % 32], tercel_prime_factors[32 + t / 32]);
#else
    return vw_splat(tercel_prime_twiddles[t]);
#endif
}

#ifndef OWN_prime_stage
FORCE_INLINE void prime_stage(void *residues, size_t blocks, size_t len, bool inverse) {
    residue *a = residues;
    for (size_t block = 0; block < blocks; block++, a += len) {
        const vw w = prime_twiddle(twiddle_index(blocks, block, inverse));
        for (const residue *end = a + len; a < end; a += VW_LANES) {
            vw x = vw_load(a), y = vw_load(a + len);
            prime_butterfly(&x, &y, w, inverse);
            vw_store(a, x);
            vw_store(a + len, y);
        }
    }
}
#endif

#if VW_LANES == 1
#define reversed_lanes(a) (a)
#define stages_within_vectors(a, n, inverse) ((void)0)
#else
#define SHUFFLED(a, b, lane, argument) SHUFFLE(vw, a, b, EACH_VW_LANE(lane, argument))
#define LANE_REPEAT(i, count) ((i) % (count))
#define LANE_REPEAT_REVERSED(i, count) (((count) - 1 - (i) % (count)) % VW_LANES)
#define REPEATED(w, count) \
    (inverse ? SHUFFLED(w, w, LANE_REPEAT_REVERSED, count) : SHUFFLED(w, w, LANE_REPEAT, count))

FORCE_INLINE vw reversed_lanes(vw a) { return SHUFFLED(a, a, LANE_XOR, VW_LANES - 1); }

/* Lane i gets the twiddle of block first + i mod count. */
FORCE_INLINE vw repeated_twiddles(size_t blocks, size_t first, size_t count, bool inverse) {
    const vw w = vw_load(tercel_prime_twiddles +
                         twiddle_index(blocks, inverse ? first + count - 1 : first, inverse));
    return count == 2   ? REPEATED(w, 2)
           : count == 4 ? REPEATED(w, 4)
           : count == 8 ? REPEATED(w, 8)
                        : REPEATED(w, 16);
}

/* The stages whose halves are shorter than a vector. Each zip of two vectors pairs up the next. */
FORCE_INLINE void stages_within_vectors(residue *a, size_t n, bool inverse) {
    const size_t groups = n / 2 / VW_LANES;
    for (size_t group = 0; group < groups; group++, a += (size_t)2 * VW_LANES) {
        vw x = vw_load(a), y = vw_load(a + VW_LANES);
        UNROLL
        for (size_t step = 0; step < VS_LOG_LANES; step++) {
            const size_t count = inverse ? (size_t)VW_LANES >> step : (size_t)2 << step;
            const vw first =
                inverse ? SHUFFLED(x, y, LANE_UNZIP, 0) : SHUFFLED(x, y, LANE_ZIP_LOW, VW_LANES);
            y = inverse ? SHUFFLED(x, y, LANE_UNZIP, 1) : SHUFFLED(x, y, LANE_ZIP_HIGH, VW_LANES);
            x = first;
            if (step + 1 < VS_LOG_LANES) {
                prime_butterfly(&x, &y,
                                repeated_twiddles(groups * count, group * count, count, inverse),
                                inverse);
            }
        }
        vw_store(a, x);
        vw_store(a + VW_LANES, y);
    }
}
#endif

OUT_OF_LINE void prime_ntt(residue *a, size_t n) {
    for (size_t blocks = 1, len = n / 2; len >= VW_LANES; blocks *= 2, len /= 2) {
        prime_stage(a, blocks, len, false);
    }
    stages_within_vectors(a, n, false);
}

/* The result is n times too large. */
OUT_OF_LINE void inverse_prime_ntt(residue *a, size_t n) {
    stages_within_vectors(a, n, true);
    for (size_t blocks = n / 2 / VW_LANES, len = VW_LANES; blocks > 0; blocks /= 2, len *= 2) {
        prime_stage(a, blocks, len, true);
    }
}

#endif
