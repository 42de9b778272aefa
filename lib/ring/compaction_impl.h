/* Drops the values of UNIFORM_LIMIT or more, in constant time. Each kept value moves down by the
 * number of dropped ones before it, one bit of that distance in each pass, from the lowest. No two
 * kept values ever meet. */
#ifndef TERCEL_RING_COMPACTION_IMPL_H
#define TERCEL_RING_COMPACTION_IMPL_H

#include "arch/contract.h"
#include "ring/hash_to_point.h"

/* All ones for a value that is dropped. */
FORCE_INLINE uint32_t dropped_mask(uint32_t value) { return sign_mask(UNIFORM_LIMIT - 1 - value); }

#ifdef VECTOR_BYTES

#define COMPACTION_ROOM (1024 + POINT_SLACK(1024) + 256 + VS_LANES)

/* The distances travel with their values. A place that is empty has a distance of zero. */
static void compact_point(int16_t *point, size_t n) {
    const size_t slack = POINT_SLACK(n), count = n + slack;
    int16_t values[COMPACTION_ROOM], distances[COMPACTION_ROOM];
    memcpy(values, point, count * sizeof *point);
    memset(values + count, 0, (256 + VS_LANES) * sizeof *values);
    memset(distances + count, 0, (256 + VS_LANES) * sizeof *distances);
    uint32_t distance = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t dropped = dropped_mask((uint16_t)point[i]);
        distances[i] = (int16_t)(distance & ~dropped);
        distance -= dropped;
    }
    for (unsigned bit = 0; (size_t)1 << bit <= slack; bit++) {
        const size_t step = (size_t)1 << bit;
        for (size_t i = 0; i < count; i += VS_LANES) {
            const vs own = vs_load(distances + i), above = vs_load(distances + i + step);
            const vs leaves = vs_shift_right(vs_shift_left(own, 15 - bit), 15);
            const vs arrives = vs_shift_right(vs_shift_left(above, 15 - bit), 15);
            const vs value = vs_load(values + i);
            vs_store(values + i, value ^ ((value ^ vs_load(values + i + step)) & arrives));
            vs_store(distances + i, (own & ~leaves) | (above & arrives));
        }
    }
    memcpy(point, values, n * sizeof *point);
}

#else

/* With no memory to spare, each pass counts the distances again. The place that a value moves into
 * holds a dropped one by then, so the two swap. */
static void compact_point(int16_t *point, size_t n) {
    const size_t slack = POINT_SLACK(n), count = n + slack;
    uint16_t *values = (uint16_t *)point;
    /*@ eva: loop unroll 9; */
    for (unsigned bit = 0; (size_t)1 << bit <= slack; bit++) {
        const size_t step = (size_t)1 << bit;
        uint32_t distance = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t dropped = dropped_mask(values[i]);
            if (i >= step) {
                uint32_t moves = hide32(0 - (distance >> bit & 1)) & ~dropped;
                uint16_t change = (uint16_t)((values[i] ^ values[i - step]) & moves);
                values[i] ^= change;
                values[i - step] ^= change;
            }
            distance -= dropped;
        }
    }
}

#endif

#endif
