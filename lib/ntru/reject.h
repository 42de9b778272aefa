/* The tests that drop a candidate pair. */
#ifndef TERCEL_NTRU_REJECT_H
#define TERCEL_NTRU_REJECT_H

#include "arch/f64.h"
#include "base/secret.h"

/* Faults are or-ed together; only the top bit counts. */
typedef uint64_t ntru_faults;

static inline bool ntru_no_fault(ntru_faults faults) {
    /* Public: the same for every kept key. */
    return declassify((uint32_t)(hide64(faults) >> 63)) == 0;
}

/* A fault unless every |a[i]| < limit. These are the bits of doubles, so a NaN is a fault. */
static inline ntru_faults ntru_floats_below(const f64 *a, size_t count, f64 limit) {
    ntru_faults faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= limit - 1 - (a[i] & INT64_MAX);
    }
    return faults;
}

static inline ntru_faults ntru_exceeds(int32_t x, int32_t limit) {
    return (uint64_t)((int64_t)limit - x) | (uint64_t)((int64_t)limit + x);
}

static inline ntru_faults ntru_is_zero(uint64_t bits) { return ~(bits | (0 - bits)); }

#endif
