/* Coefficient-wise operations mod q. Their contracts are in math/backend.h. */
#ifndef TERCEL_MATH_KERNEL_RING_H
#define TERCEL_MATH_KERNEL_RING_H

#include "math/kernel/modular.h"

#ifndef ring_scale
static void ring_scale(int16_t *out, const int16_t *a, int16_t factor, size_t n) {
    const vs k = vs_splat(factor), k_twisted = vs_twist(k);
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_reduce(vs_montgomery_by(vs_load(a + i), k, k_twisted)));
    }
}
#endif

#ifndef ring_multiply
static void ring_multiply(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_montgomery(vs_load(a + i), vs_load(b + i)));
    }
}
#endif

#ifndef ring_subtract
static void ring_subtract(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_reduce(vs_sub(vs_load(a + i), vs_load(b + i))));
    }
}
#endif

#ifndef ring_measure
/* Each step adds less than 2^31, so a sum cannot wrap without showing in `seen`. */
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
    uint32_t lanes[VW_LANES], total = 0, overflow = 0;
    vw_store(lanes, sum | (seen & 0x80000000U));
    for (size_t i = 0; i < VW_LANES; i++) {
        total += lanes[i];
        overflow |= total | lanes[i];
    }
    return (tercel_measure){total | (overflow & 0x80000000U), vs_any_negative(slack)};
}
#endif

#ifndef TERCEL_VERIFY_ONLY

static void ring_from_small(int16_t *out, const int8_t *a, size_t n) {
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, vs_load_i8(a + i));
    }
}

/* a^(q - 2) in Montgomery form, where q - 2 = 2^13 + 2^12 - 1. */
static vs vs_invert(vs a) {
    vs power = a;
    for (int bit = 12; bit >= 0; bit--) {
        power = vs_montgomery(power, power);
        if (bit != 12) {
            power = vs_montgomery(power, a);
        }
    }
    return power;
}

#ifndef ring_invert
/* One inversion for all: running products go up the array, and the inverse comes back down.
 * A product of a value within q and any other is within q. */
static uint32_t ring_invert(int16_t *out, const int16_t *a, size_t n) {
    vs running = vs_splat(R_MOD_Q);
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs_store(out + i, running);
        running = vs_montgomery(running, vs_load(a + i));
    }
    running = vs_reduce(running);
    vs is_zero = vs_xor(vs_or(running, vs_sub(vs_splat(0), running)), vs_splat(-1));
    running = vs_invert(running);
    for (size_t i = n; i > 0;) {
        i -= VS_LANES;
        vs_store(out + i, vs_reduce(vs_montgomery(running, vs_load(out + i))));
        running = vs_montgomery(running, vs_load(a + i));
    }
    return vs_any_negative(is_zero);
}
#endif

#endif

#endif
