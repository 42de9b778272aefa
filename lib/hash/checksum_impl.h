/* The checksum of base/checksum.h, on vectors. */
#ifndef TERCEL_HASH_CHECKSUM_IMPL_H
#define TERCEL_HASH_CHECKSUM_IMPL_H

#include "arch/contract.h"

/* The words are rows of eight. Column k has its own two sums, and its word in row r weighs
 * 8 (rows - r) - k in the running sum of the whole. */
KERNEL void extend_checksum_in_lanes(tercel_checksum *sum, const void *data, size_t len) {
#if VQ_LANES == 1
    extend_checksum(sum, data, len);
#else
    vq words[8 / VQ_LANES] = {0}, running[8 / VQ_LANES] = {0};
    for (const uint64_t *row = data, *end = row + len / 8; row != end; row += 8) {
        UNROLL
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            running[i] += words[i] += vq_load(row + i * VQ_LANES);
        }
    }
    sum->running += len / 8 * sum->words;
    UNROLL
    for (size_t k = 0; k < 8; k++) {
        const uint64_t column = words[k / VQ_LANES][k % VQ_LANES];
        sum->words += column;
        sum->running += 8 * running[k / VQ_LANES][k % VQ_LANES] - k * column;
    }
#endif
}

#endif
