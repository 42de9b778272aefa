/* The steps of ffSampling, common to a stored tree and a rebuilt one.
 *
 * A node with `count` slots has a frame of 4 count floats, t0 and then t1, which it replaces by z0
 * and z1. The leaves' integers are the coefficients of the root's z0 and z1, and are recorded as
 * they come, so signing needs no inverse FFT. */
#ifndef TERCEL_ENGINE_BINARY64_FFSAMPLING_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFSAMPLING_IMPL_H

#include "engine/binary64/gram_impl.h"
#include "engine/binary64/leaf_impl.h"
#include "engine/binary64/split_merge_impl.h"

#ifdef USES_SMALL_STACK
#define WALK_STEP OUT_OF_LINE
#else
#define WALK_STEP FORCE_INLINE
#endif

/* t0 = (FFT(c) b11) / q and t1 = -(FFT(c) b01) / q, which may be over b11 and b01.
 * `point` is n floats of scratch, and may be t0 otherwise. */
static void make_targets(f64 *frame, f64 *point, const int16_t *c, const f64 *b01, const f64 *b11,
                         unsigned logn) {
    const size_t n = (size_t)1 << logn, count = n / 2;
    for (size_t i = 0; i < n; i += VF_LANES) {
        vf_store(point + i, vf_load_i16(c + i));
    }
    fft(point, logn);
    const vf inverse_q = vf_splat(INVERSE_Q_BITS);
    for (size_t i = 0; i < count; i += VF_LANES) {
        vc x = vc_get(slots_at(point, count), i, true);
        vc t0 = vc_mul_real(vc_mul(x, vc_get(slots_at(b11, count), i, true)), inverse_q);
        vc t1 = vc_mul_real(vc_mul(x, vc_get(slots_at(b01, count), i, true)), vf_neg(inverse_q));
        vc_put(slots_at(frame, count), i, t0, true);
        vc_put(slots_at(frame + n, count), i, t1, true);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_TARGET, frame, 2 * n * sizeof *frame);
}

/* Leaf `id` holds coefficients id/2 and id/2 + n/2 of z0 (id even) or z1. */
FORCE_INLINE size_t leaf_position(size_t n, size_t id, size_t i) {
    return id % 2 * n + id / 2 + i * (n / 2);
}

/* Samples are below 2^18; taking off about z / q multiples of q brings them within 16 bits. */
FORCE_INLINE void record_samples(int16_t *z, size_t n, size_t id, const int32_t samples[2]) {
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        TERCEL_ASSERT(samples[i] > -(1 << 18) && samples[i] < 1 << 18);
        uint32_t value = (uint32_t)samples[i], multiple = (5 * value + 0x8000) >> 16;
        z[leaf_position(n, id, i)] = (int16_t)(value - Q * multiple);
    }
}

FORCE_INLINE vc sample_leaf(sampler *s, int16_t *z, size_t n, size_t id, vc centres, f64 lambda,
                            f64 sigma_min) {
    int32_t samples[2];
    const vc result = sample_pair(samples, s, centres, lambda, sigma_min);
    record_samples(z, n, id, samples);
    return result;
}

/* t0 + (t1 - z1) L */
FORCE_INLINE vc corrected(vc t0, vc t1, vc z1, vc mu) {
    return vc_add(t0, vc_mul_conj(vc_sub(t1, z1), mu));
}

FORCE_INLINE vc_pair get_halves(const f64 *child, size_t half, size_t j, bool wide) {
    return (vc_pair){vc_get(slots_at(child, half), j, wide),
                     vc_get(slots_at(child + 2 * half, half), j, wide)};
}

FORCE_INLINE void put_halves(f64 *child, size_t half, size_t j, vc_pair halves, bool wide) {
    vc_put(slots_at(child, half), j, halves.even, wide);
    vc_put(slots_at(child + 2 * half, half), j, halves.odd, wide);
}

/* The child's targets become split(t1). */
WALK_STEP void descend(f64 *child, const f64 *frame, size_t count, bool wide) {
    const size_t half = count / 2;
    for (size_t j = 0; j < half; j += step_of(wide)) {
        vc_pair t1 = get_neighbours(slots_at(frame + 2 * count, count), j, wide);
        put_halves(child, half, j, split_step(t1, split_twiddles(half, j, wide)), wide);
    }
}

/* The merge of the child's results, as two vectors of consecutive slots. */
FORCE_INLINE vc_pair merged(const f64 *child, size_t half, size_t j, vc w, bool wide) {
    vc_pair z = merge_step(get_halves(child, half, j, wide), w);
    if (wide) {
        vc_zip(&z.even, &z.odd);
    }
    return z;
}

/* z1 is the merge of the child's results, and the child's targets become split(corrected t0). */
WALK_STEP void turn(f64 *child, f64 *frame, slot_array mu, size_t count, bool wide) {
    const size_t half = count / 2;
    const slot_array t0 = slots_at(frame, count), t1 = slots_at(frame + 2 * count, count);
    for (size_t j = 0; j < half; j += step_of(wide)) {
        const vc w = split_twiddles(half, j, wide);
#ifdef OWN_vf_load_columns /* loads and stores do the zipping */
        if (wide) {
            const vc_pair z1 = merge_step(get_halves(child, half, j, true), w);
            const vc_pair old = get_neighbours(t1, j, true), factor = get_neighbours(mu, j, true);
            vc_pair t = get_neighbours(t0, j, true);
            put_neighbours(t1, j, z1);
            t.even = corrected(t.even, old.even, z1.even, factor.even);
            t.odd = corrected(t.odd, old.odd, z1.odd, factor.odd);
            put_halves(child, half, j, split_step(t, w), true);
            continue;
        }
#endif
        vc_pair v = merged(child, half, j, w, wide);
        UNROLL
        for (size_t k = 0; k < 2; k++) {
            const size_t i = 2 * j + k * step_of(wide);
            vc *slot = k == 0 ? &v.even : &v.odd, z1 = *slot;
            *slot = corrected(vc_get(t0, i, wide), vc_get(t1, i, wide), z1, vc_get(mu, i, wide));
            vc_put(t1, i, z1, wide);
        }
        if (wide) {
            vc_unzip(&v.even, &v.odd);
        }
        put_halves(child, half, j, split_step(v, w), wide);
    }
}

/* z0 is the merge of the child's results. */
WALK_STEP void ascend(f64 *frame, const f64 *child, size_t count, bool wide) {
    const size_t half = count / 2;
    for (size_t j = 0; j < half; j += step_of(wide)) {
        const vc w = split_twiddles(half, j, wide);
#ifdef OWN_vf_load_columns
        if (wide) {
            put_neighbours(slots_at(frame, count), j,
                           merge_step(get_halves(child, half, j, true), w));
            continue;
        }
#endif
        vc_pair z0 = merged(child, half, j, w, wide);
        vc_put(slots_at(frame, count), 2 * j, z0.even, wide);
        vc_put(slots_at(frame, count), 2 * j + step_of(wide), z0.odd, wide);
    }
}

#endif
