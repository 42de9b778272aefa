/* The coefficient-wise operations mod q that only private keys need. */
#ifndef TERCEL_RING_INVERT_IMPL_H
#define TERCEL_RING_INVERT_IMPL_H

#include "ring/modular_impl.h"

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
