/* HashToPoint for a group of public messages on a back end with fused kernels. Meanwhile, it takes
 * the first step of decoding their signatures. */
#ifndef TERCEL_RING_HASH_IN_LANES_H
#define TERCEL_RING_HASH_IN_LANES_H

#include "arch/fused.h"
#include "ring/hash_to_point.h"

#define TRACE_SLACK (32 + TRACED_BYTES)

typedef struct {
    const uint8_t *body; /* Compress(s2), with any padding */
    size_t len;
    uint8_t *states; /* room for len + TRACE_SLACK */
    size_t traced;   /* how many states there are; 0 at first */
} tercel_trace;

/* For up to MAX_WAYS requests. The points' values are left below UNIFORM_LIMIT, not reduced. */
void tercel_hash_in_lanes(const tercel_backend *backend, size_t n, tercel_bit_order order,
                          const tercel_point_request requests[], tercel_trace traces[],
                          size_t count);

#endif
