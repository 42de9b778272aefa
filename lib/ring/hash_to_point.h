/* HashToPoint: the first n 16-bit values below 5 q of a SHAKE256 stream, mod q. */
#ifndef TERCEL_RING_HASH_TO_POINT_H
#define TERCEL_RING_HASH_TO_POINT_H

#include "hash/shake.h"

/* Draws beyond n that leave fewer than n values with probability below 2^-256. */
#define POINT_SLACK(n) ((size_t)((n) == 512 ? 205 : 287))

typedef struct {
    int16_t *point;       /* room for n + POINT_SLACK(n) values; the first n are the result */
    tercel_shake *sponge; /* padded and unread */
    bool constant_time;   /* for a secret message */
} tercel_point_request;

void tercel_hash_to_points(const tercel_backend *backend, size_t n, tercel_bit_order order,
                           const tercel_point_request requests[], size_t count);

#endif
