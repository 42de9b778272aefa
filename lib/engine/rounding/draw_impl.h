/* Drawing a walk's noise from ChaCha20, and checking it for faults. All is secret, faults included:
 * they are reported only once the short vector is finished.
 *
 * A leaf takes 20 bytes. For a walk of n/2 leaves they come in three planes, so that any vector
 * loads them directly: every leaf's word w0, every w1, and every 32-bit w2. The first two planes
 * become X0 and X1, and the word after them the sum of their bits. */
#ifndef TERCEL_ENGINE_ROUNDING_DRAW_IMPL_H
#define TERCEL_ENGINE_ROUNDING_DRAW_IMPL_H

#include "engine/engine.h"
#include "engine/rounding/noise_impl.h"
#include "hash/chacha_impl.h"

#define NOISE_BYTES(n) (10 * (size_t)(n))
#define SIGN_BIT 0x8000000000000000U

/* One signature's source of noise. */
typedef struct {
    uint8_t key[CHACHA_KEY_BYTES];
    uint64_t first_block; /* ChaCha20's counter at the start */
    uint64_t faults;      /* nonzero once a check has failed */
    f64 *planes;          /* NOISE_BYTES */
} noise_source;

/* The widths of a walk's leaves. */
typedef struct {
    const f64 *lambda, *sigma;
} leaf_widths;

/* Without the barrier, compilers copy a whole vector of each to the stack before the loops. */
FORCE_INLINE const tercel_noise_polynomials *coefficients(void) {
    return (const tercel_noise_polynomials *)(uintptr_t)pin64(
        (uintptr_t)&tercel_noise_coefficients);
}

FORCE_INLINE uint64_t any_lane(vq a) {
    uint64_t lanes[VQ_LANES], any = 0;
    vq_store(lanes, a);
    for (size_t i = 0; i < VQ_LANES; i++) {
        any |= lanes[i];
    }
    return any;
}

FORCE_INLINE uint64_t sum_of_words(vq a) {
    uint64_t lanes[VQ_LANES], sum = 0;
    vq_store(lanes, a);
    for (size_t i = 0; i < VQ_LANES; i++) {
        sum += lanes[i];
    }
    return sum;
}

/* The top bit is set unless lambda is in [1 / 1.7493, 1 / 1.27783] at n = 512, or in
 * [1 / 1.7773, 1 / 1.29828] at n = 1024: the widths that the proof covers. */
FORCE_INLINE vq out_of_range(vf lambda, unsigned logn) {
    const f64 least = logn == 9 ? 0x3FE24B041CBDF470U : 0x3FE2013D1D9996A6U;
    const f64 most = logn == 9 ? 0x3FE90ADE512022F0U : 0x3FE8A5E30DAB35FDU;
    return (vf_bits(lambda) - least) | (most - vf_bits(lambda)) | vf_bits(lambda);
}

/* Were the seed to stick, the point would still give each signature its own noise. */
static void start_noise(noise_source *source, const tercel_sampling *item, void *planes) {
    tercel_generator *generator = item->generator;
    if (generator->streams != NULL) {
        tercel_generator_squeeze(generator, generator->chacha_key, CHACHA_KEY_BYTES);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_SEED, generator->chacha_key, CHACHA_KEY_BYTES);
    uint32_t any = 0;
    for (size_t i = 0; i < CHACHA_KEY_BYTES / 4; i++) {
        const uint32_t word = load_le32(generator->chacha_key + 4 * i);
        any |= word;
        store_le32(source->key + 4 * i,
                   word ^ (uint32_t)item->point[2 * i] ^ (uint32_t)item->point[2 * i + 1] << 16);
    }
    source->faults = ~sign_mask(any | (0 - any));
    source->first_block = load_le64(source->key + 48);
    source->planes = planes;
}

/* Nonzero if a check failed, or if ChaCha20 has not made the blocks of two walks. */
FORCE_INLINE uint32_t noise_faults(const noise_source *source, size_t n) {
    const uint64_t blocks = load_le64(source->key + 48) - source->first_block;
    const uint64_t faults = source->faults | (blocks ^ 2 * NOISE_BYTES(n) / 64);
    return (uint32_t)(faults | faults >> 32);
}

FORCE_INLINE vq random_words(const f64 *in) {
#if VQ_LANES > 1
    return vq_load(in);
#else
    return load_le64((const uint8_t *)in);
#endif
}

FORCE_INLINE vq random_half_words(const int32_t *in) {
#if VQ_LANES > 1
    return vq_load_i32(in) & UINT32_MAX;
#else
    return load_le32((const uint8_t *)in);
#endif
}

/* Replaces the first plane by the radii, sqrt(-ln u), and returns the sum of their bits. */
NEVER_INLINE static uint64_t draw_radii(noise_source *source, size_t leaves) {
    f64 *w0 = source->planes, *w1 = w0 + leaves;
    const int32_t *w2 = (const int32_t *)(w1 + leaves);
    const size_t step = (size_t)CHACHA_BUFFERS * CHACHA_BUFFER_BYTES;
    size_t done = 0;
#ifdef USES_CHACHA_TWICE
    for (; done + 2 * step <= 20 * leaves; done += 2 * step) {
        chacha_twice((uint8_t *)w0 + done, (uint8_t *)w0 + done + step, source->key);
    }
#endif
    for (; done < 20 * leaves; done += step) {
        chacha((uint8_t *)w0 + done, source->key);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_GENERATED, w0, 20 * leaves);
    TERCEL_OBSERVE(TERCEL_EVENT_COUNTER, source->key + 48, 8);
    vq stored = vq_splat(0);
    for (size_t i = 0; i < leaves; i += NOISE_STEP) {
        vf e[NOISE_WAYS], x[NOISE_WAYS], L[NOISE_WAYS], r[NOISE_WAYS];
        EACH_WAY {
            const size_t at = i + u * VF_LANES;
            reduce_uniform_value(&e[u], &x[u],
                                 uniform_of(random_words(w0 + at), random_words(w1 + at),
                                            random_half_words(w2 + at)));
        }
        minus_logarithms(L, e, x, coefficients()->log);
        square_roots(r, L);
        EACH_WAY {
            vf_store(w0 + i + u * VF_LANES, r[u]);
            stored += vf_bits(r[u]);
        }
    }
    TERCEL_OBSERVE(TERCEL_EVENT_RADII, w0, leaves * sizeof *w0);
    return sum_of_words(stored);
}

/* Turns NOISE_STEP radii and angles into noise. Adds the bits of what it reads to sums[0], and of
 * what it writes to sums[1]. */
FORCE_INLINE void shape_noise(f64 *first, f64 *second, vq sums[2], const vf c[], const vf lambda[],
                              const f64 *sigma) {
    vf r[NOISE_WAYS], t[NOISE_WAYS], g0[NOISE_WAYS], g1[NOISE_WAYS], h0[NOISE_WAYS], h1[NOISE_WAYS];
    EACH_WAY {
        r[u] = vf_load(first + u * VF_LANES);
        t[u] = angle_of(random_words(second + u * VF_LANES));
        sums[0] += vf_bits(r[u]);
    }
    normals(g0, g1, r, t, coefficients()->cosine, coefficients()->sine);
    shape_arguments(h0, h1, g0, g1, lambda);
    shape_values(h0, h1, c);
    EACH_WAY {
        const vq signs = random_words(second + u * VF_LANES); /* bits 52 and 53 */
        const vf width = vf_load(sigma + u * VF_LANES);
        const vq x0 = vf_bits(shaped(g0[u], h0[u], lambda[u], width)) ^ (signs << 11 & SIGN_BIT);
        const vq x1 = vf_bits(shaped(g1[u], h1[u], lambda[u], width)) ^ (signs << 10 & SIGN_BIT);
        vq_store(first + u * VF_LANES, x0);
        vq_store(second + u * VF_LANES, x1);
        sums[1] += x0 + x1;
    }
}

/* The noise of one walk, for each of several signatures under one key. */
NEVER_INLINE static void draw_noise(noise_source *const sources[], size_t count, leaf_widths widths,
                                    unsigned logn) {
    const size_t leaves = (size_t)1 << (logn - 1);
    uint64_t radii[MAX_WAYS];
    vq sums[MAX_WAYS][2], outside = vq_splat(0), unequal = outside;
    for (size_t k = 0; k < count; k++) {
        radii[k] = draw_radii(sources[k], leaves);
        sums[k][0] = sums[k][1] = outside;
    }
    for (size_t i = 0; i < leaves; i += NOISE_STEP) {
        vf lambda[NOISE_WAYS], c[16 * NOISE_WAYS];
        EACH_WAY {
            lambda[u] = vf_load(widths.lambda + i + u * VF_LANES);
            outside |= out_of_range(lambda[u], logn);
            /* Within 2^-52 of 1 are the two numbers below it, itself, and the one above. */
            unequal |= vf_bits(vf_mul(lambda[u], vf_load(widths.sigma + i + u * VF_LANES))) -
                       (ONE_BITS - 2);
        }
        shape_coefficients(c, lambda, (const f64 *)&coefficients()->shape);
        for (size_t k = 0; k < count; k++) {
            f64 *planes = sources[k]->planes;
            shape_noise(planes + i, planes + leaves + i, sums[k], c, lambda, widths.sigma + i);
        }
    }
    for (size_t k = 0; k < count; k++) {
        sources[k]->faults |=
            any_lane(outside >> 63 | unequal >> 2) | (radii[k] ^ sum_of_words(sums[k][0]));
        sources[k]->planes[2 * leaves] = sum_of_words(sums[k][1]);
        TERCEL_OBSERVE(TERCEL_EVENT_NOISE, sources[k]->planes, (2 * leaves + 1) * sizeof(f64));
    }
}

/* After a walk has read it, the noise must be as it was written. No leaf may have both values
 * within 2^-27 of 0, which a sound one never has; and no two neighbours all four within 2^-19,
 * which sound ones have in 2^-68 of signatures. */
NEVER_INLINE static void check_noise(noise_source *source, size_t leaves) {
    const f64 tiny = (f64)(1023 - 27) << 52, small = (f64)(1023 - 19) << 52;
    f64 *x0 = source->planes, *x1 = x0 + leaves;
    vq sum = vq_splat(0), too_close = sum;
    const uint64_t written = x1[leaves];
    x1[leaves] = ONE_BITS; /* the last leaf's neighbour */
    for (size_t i = 0; i < leaves; i += VQ_LANES) {
        const vq a = vq_load(x0 + i), b = vq_load(x1 + i);
        const vq first = a & ~SIGN_BIT, second = b & ~SIGN_BIT;
        sum += a + b;
        too_close |=
            ((first - tiny - 1) & (second - tiny - 1)) |
            ((first - small) & (second - small) & ((vq_load(x0 + i + 1) & ~SIGN_BIT) - small) &
             ((vq_load(x1 + i + 1) & ~SIGN_BIT) - small));
    }
    source->faults |= any_lane(too_close >> 63) | (written ^ sum_of_words(sum));
}

#endif
