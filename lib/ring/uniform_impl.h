/* Uniform values mod q from SHAKE256 blocks: the inner loops of hash-to-point. */
#ifndef TERCEL_RING_UNIFORM_IMPL_H
#define TERCEL_RING_UNIFORM_IMPL_H

#include "ring/modular_impl.h"

#ifndef OWN_keep_uniform_vartime
KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    const uint64_t low_bytes = 0x00FF00FF00FF00FFU;
    size_t kept = 0;
    /*@ eva: loop unroll 17; */
    for (size_t i = 0; i < SHAKE_RATE / 8; i++) {
        uint64_t word = block[i];
        if (order == MSB_FIRST) {
            word = (word & low_bytes) << 8 | (word >> 8 & low_bytes);
        }
        UNROLL
        /*@ eva: loop unroll 4; */
        for (unsigned shift = 0; shift < 64; shift += 16) {
            uint16_t value = (uint16_t)(word >> shift);
            out[kept] = (int16_t)value;
            kept += value < UNIFORM_LIMIT;
        }
    }
    return kept;
}
#endif

#define UNIFORM_VECTORS (VS_LANES > 2 ? 8 : 1) /* to a step, so that their chains overlap */

/* With w < 5 q, w - (2 q + Q_HALF) is in the range that vs_reduce centres exactly. */
static void reduce_uniform(int16_t *values, size_t n) {
    for (size_t i = 0; i < n; i += (size_t)UNIFORM_VECTORS * VS_LANES) {
        vs centred[UNIFORM_VECTORS];
        UNROLL
        for (size_t k = 0; k < UNIFORM_VECTORS; k++) {
            const vs value = vs_load(values + i + k * VS_LANES);
            centred[k] = vs_reduce(vs_sub(value, vs_splat(2 * Q + Q_HALF)));
        }
        UNROLL
        for (size_t k = 0; k < UNIFORM_VECTORS; k++) {
            vs_store(values + i + k * VS_LANES, vs_add(centred[k], vs_splat(Q_HALF)));
        }
    }
}

#endif
