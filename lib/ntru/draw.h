/* Drawing a candidate from a seed: f and g, 2^logn int8 each, both with an odd sum. They go at the
 * start of work, and the next DRAW_SCRATCH_BYTES are scratch. False (never in practice) means try
 * again. */
#ifndef TERCEL_NTRU_DRAW_H
#define TERCEL_NTRU_DRAW_H

#include "base/bytes.h"
#include "hash/shake.h"

#define DRAW_SCRATCH_BYTES 4096

/* Probabilities over 2^63, falling. */
typedef struct {
    const uint64_t *entries;
    size_t len;
} tercel_distribution;

/* Reads the stream exactly as the Falcon reference does: 32 KiB a candidate. A coefficient sums
 * 1024 / n base draws, whose table is P(x = 0) and then P(|x| > j given x != 0) for j = 1, 2, ...
 */
bool tercel_draw_like_reference(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                                tercel_distribution table, void *work);

/* The sum of n coefficients mod 2. */
static inline uint32_t sum_parity(const int8_t *a, size_t n) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < n; i += 8) {
        bytes ^= load_le64((const uint8_t *)a + i);
    }
    bytes ^= bytes >> 32;
    bytes ^= bytes >> 16;
    return (uint32_t)(bytes ^ bytes >> 8) & 1;
}

#endif
