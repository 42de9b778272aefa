/* The integer half of a layer, one lane wide, and the contract for every other layer.
 * vq and vw are unsigned and take C's operators; vs is signed, wraps, and takes these functions. */
#ifndef TERCEL_ARCH_PORTABLE_INTEGER_H
#define TERCEL_ARCH_PORTABLE_INTEGER_H

#include "base/bytes.h"
#include "base/secret.h"

#define VQ_LANES 1
#define VW_LANES 1

typedef uint64_t vq;
typedef uint32_t vw;

ALWAYS_INLINE vq vq_splat(uint64_t x) { return x; }
ALWAYS_INLINE vq vq_load(const uint64_t *in) { return *in; }
ALWAYS_INLINE void vq_store(uint64_t *out, vq a) { *out = a; }

/* With lanes taken as signed: conversions from and to 32 bits, and sum + in[i] factor. */
ALWAYS_INLINE vq vq_load_i32(const int32_t *in) { return (vq)(int64_t)*in; }
ALWAYS_INLINE void vq_store_i32(int32_t *out, vq a) { *out = (int32_t)a; }
ALWAYS_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return sum + (vq)((int64_t)*in * factor);
}

ALWAYS_INLINE vw vw_splat(uint32_t x) { return x; }
ALWAYS_INLINE vw vw_load(const uint32_t *in) { return *in; }
ALWAYS_INLINE void vw_store(uint32_t *out, vw a) { *out = a; }
ALWAYS_INLINE uint32_t vw_first(vw a) { return a; }
ALWAYS_INLINE vw vw_rotl(vw a, unsigned count) { return a << count | a >> (32 - count); }

/* All ones where a < b as signed values; a - b must not overflow. */
ALWAYS_INLINE vw vw_less(vw a, vw b) { return hide32((uint32_t)((int32_t)(a - b) >> 31)); }

/* A layer may bring its own 16-bit lanes. */
#ifndef VS_LANES
#define VS_LANES 1
typedef int16_t vs;

ALWAYS_INLINE vs vs_splat(int16_t x) { return x; }
ALWAYS_INLINE vs vs_load(const int16_t *in) { return *in; }
ALWAYS_INLINE vs vs_load_i8(const int8_t *in) { return *in; }
ALWAYS_INLINE void vs_store(int16_t *out, vs a) { *out = a; }
ALWAYS_INLINE vs vs_add(vs a, vs b) { return (vs)(a + b); }
ALWAYS_INLINE vs vs_sub(vs a, vs b) { return (vs)(a - b); }
ALWAYS_INLINE vs vs_and(vs a, vs b) { return (vs)(a & b); }
ALWAYS_INLINE vs vs_or(vs a, vs b) { return (vs)(a | b); }
ALWAYS_INLINE vs vs_xor(vs a, vs b) { return (vs)(a ^ b); }
ALWAYS_INLINE vs vs_shift_left(vs a, unsigned count) { return (vs)((uint32_t)a << count); }
ALWAYS_INLINE vs vs_shift_right(vs a, unsigned count) { return (vs)(a >> count); }

/* The low and the high half of the 32-bit product. */
ALWAYS_INLINE vs vs_mul_low(vs a, vs b) { return (vs)((int32_t)a * b); }
ALWAYS_INLINE vs vs_mul_high(vs a, vs b) { return (vs)(((int32_t)a * b) >> 16); }

/* Words whose sum is that of a_i b_i over the lanes, each the sum of at most two products. */
ALWAYS_INLINE vw vs_dot(vs a, vs b) { return (vw)((int32_t)a * b); }

/* Bit 15 is set if some lane is negative. */
ALWAYS_INLINE uint32_t vs_any_negative(vs a) { return (uint16_t)a & 0x8000U; }
#endif

#endif
