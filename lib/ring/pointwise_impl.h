/* Coefficient-wise operations mod q. Their contracts are in arch/backend.h. */
#ifndef TERCEL_RING_POINTWISE_IMPL_H
#define TERCEL_RING_POINTWISE_IMPL_H

#include "ring/modular_impl.h"

static void ring_scale(int16_t *out, const int16_t *a, int16_t factor, size_t n) {
    const vs k = vs_splat(factor), k_twisted = vs_twist(k);
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_reduce(vs_montgomery_by(vs_load(a + i), k, k_twisted)));
    }
}

static void ring_multiply(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_montgomery(vs_load(a + i), vs_load(b + i)));
    }
}

static void ring_subtract(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_reduce(vs_sub(vs_load(a + i), vs_load(b + i))));
    }
}

/* `seen` is the or of every partial sum. Each step adds less than 2^31, so a sum cannot wrap
 * without showing there. `slack` is negative where a value was beyond its limit. */
FORCE_INLINE tercel_measure measure_from_lanes(vw sum, vw seen, vs slack) {
    uint32_t lanes[VW_LANES];
    uint64_t total = 0;
    vw_store(lanes, sum | (seen & 0x80000000U));
    UNROLL
    for (size_t i = 0; i < VW_LANES; i++) {
        total += lanes[i];
    }
    const uint32_t overflow = (0 - (uint32_t)(total >> 31)) & 0x80000000U;
    return (tercel_measure){(uint32_t)total | overflow, vs_any_negative(slack)};
}

static tercel_measure ring_measure(const int16_t *a, int16_t limit, size_t n) {
    const vs bound = vs_splat(limit);
    vs slack = vs_splat(0);
    vw sum = vw_splat(0), seen = sum;
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs x = vs_load(a + i);
        slack = vs_or(slack, vs_or(vs_sub(bound, x), vs_add(bound, x)));
        sum += vs_dot(x, x);
        seen |= sum;
    }
    return measure_from_lanes(sum, seen, slack);
}

#endif
