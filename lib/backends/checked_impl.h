/* In a checked build, the kernels of verification go through these, which assert the bounds that
 * arch/backend.h states. */
#ifndef TERCEL_BACKENDS_CHECKED_IMPL_H
#define TERCEL_BACKENDS_CHECKED_IMPL_H

#include "ring/decompress_impl.h"
#include "ring/ntt_impl.h"
#include "ring/pointwise_impl.h"
#include "ring/uniform_impl.h"

#ifndef TERCEL_CHECKED
#define CHECKED(kernel) kernel
#else
#define CHECKED(kernel) checked_##kernel

static bool all_within(const int16_t *a, size_t n, int32_t bound) {
    bool within = true;
    for (size_t i = 0; i < n; i++) {
        within &= a[i] >= -bound && a[i] <= bound;
    }
    return within;
}

static void checked_reduce_uniform(int16_t *values, size_t n) {
    for (size_t i = 0; i < n; i++) {
        TERCEL_ASSERT((uint16_t)values[i] < UNIFORM_LIMIT);
    }
    reduce_uniform(values, n);
    for (size_t i = 0; i < n; i++) {
        TERCEL_ASSERT(values[i] >= 0 && values[i] < Q);
    }
}

static size_t checked_decompress_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                         int16_t limit, tercel_bit_order order) {
    TERCEL_ASSERT(limit <= 2047);
    const size_t used = decompress_vartime(out, n, in, len, limit, order);
    TERCEL_ASSERT(used == 0 || (used <= len && all_within(out, n, limit)));
    return used;
}

static void checked_inverse_ntt(int16_t *a, unsigned logn) {
    TERCEL_ASSERT(all_within(a, (size_t)1 << logn, Q * 13 / 10));
    inverse_ntt(a, logn);
    TERCEL_ASSERT(all_within(a, (size_t)1 << logn, Q * 13 / 10));
}

static void checked_ring_scale(int16_t *out, const int16_t *a, int16_t factor, size_t n) {
    TERCEL_ASSERT(all_within(&factor, 1, Q_HALF));
    ring_scale(out, a, factor, n);
    TERCEL_ASSERT(all_within(out, n, Q_HALF));
}

static void checked_ring_multiply(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    TERCEL_ASSERT(all_within(b, n, Q_HALF));
    ring_multiply(out, a, b, n);
    TERCEL_ASSERT(all_within(out, n, Q * 76 / 100));
}

static void checked_ring_subtract(int16_t *out, const int16_t *a, const int16_t *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        TERCEL_ASSERT(a[i] - b[i] >= -Q * 5 / 2 && a[i] - b[i] <= Q * 5 / 2);
    }
    ring_subtract(out, a, b, n);
    TERCEL_ASSERT(all_within(out, n, Q_HALF));
}

static tercel_measure checked_ring_measure(const int16_t *a, int16_t limit, size_t n) {
    TERCEL_ASSERT(all_within(a, n, 1 << 14) && all_within(&limit, 1, 1 << 14));
    return ring_measure(a, limit, n);
}

#endif

#endif
