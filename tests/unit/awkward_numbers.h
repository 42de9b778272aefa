/* Seeded fixed-point numbers that exercise carries. A back end's manifest comes first. */
#ifndef TERCEL_TESTS_AWKWARD_NUMBERS_H
#define TERCEL_TESTS_AWKWARD_NUMBERS_H

#include "engine/fixed/number_impl.h"
#include "harness.h"

/* Each half is random, or a value that starts or stops a carry. */
static uint64_t awkward_fraction(void) {
    const uint32_t halves[] = {
        0, 1, 0x80000000, UINT32_MAX, (uint32_t)random_word(), (uint32_t)random_word()};
    const uint64_t high = halves[random_below(COUNT_OF(halves))];
    return high << 32 | halves[random_below(COUNT_OF(halves))];
}

static fx awkward_number(unsigned bits) {
    const int32_t whole = (int32_t)random_below((size_t)2 << bits) - ((int32_t)1 << bits);
    return fx_of(whole, awkward_fraction());
}

#endif
