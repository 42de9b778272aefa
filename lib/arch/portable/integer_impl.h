/* The defaults of arch/contract.h for integers in one lane. */
#ifndef TERCEL_ARCH_PORTABLE_INTEGER_IMPL_H
#define TERCEL_ARCH_PORTABLE_INTEGER_IMPL_H

#include "base/bytes.h"
#include "base/secret.h"

FORCE_INLINE vq vq_splat(uint64_t x) { return x; }
FORCE_INLINE vq vq_load(const uint64_t *in) { return *in; }
FORCE_INLINE void vq_store(uint64_t *out, vq a) { *out = a; }

FORCE_INLINE vq vq_load_i32(const int32_t *in) { return (vq)(int64_t)*in; }
FORCE_INLINE void vq_store_i32(int32_t *out, vq a) { *out = (int32_t)a; }
FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return sum + (vq)((int64_t)*in * factor);
}

FORCE_INLINE vw vw_splat(uint32_t x) { return x; }
FORCE_INLINE vw vw_load(const uint32_t *in) { return *in; }
FORCE_INLINE void vw_store(uint32_t *out, vw a) { *out = a; }
FORCE_INLINE vw vw_rotl(vw a, unsigned count) { return a << count | a >> (32 - count); }

FORCE_INLINE vw vw_less(vw a, vw b) { return sign_mask(a - b); }

#ifndef OWN_vs
FORCE_INLINE vs vs_load_repeat(const int16_t *in, MAYBE_UNUSED size_t count) { return *in; }
FORCE_INLINE vs vs_splat(int16_t x) { return x; }
FORCE_INLINE vs vs_load(const int16_t *in) { return *in; }
FORCE_INLINE vs vs_load_i8(const int8_t *in) { return *in; }
FORCE_INLINE void vs_store(int16_t *out, vs a) { *out = a; }
FORCE_INLINE vs vs_add(vs a, vs b) { return (vs)(a + b); }
FORCE_INLINE vs vs_sub(vs a, vs b) { return (vs)(a - b); }
FORCE_INLINE vs vs_and(vs a, vs b) { return (vs)(a & b); }
FORCE_INLINE vs vs_or(vs a, vs b) { return (vs)(a | b); }
FORCE_INLINE vs vs_xor(vs a, vs b) { return (vs)(a ^ b); }
FORCE_INLINE vs vs_shift_left(vs a, unsigned count) { return (vs)((uint32_t)a << count); }
FORCE_INLINE vs vs_shift_right(vs a, unsigned count) { return (vs)(a >> count); }

FORCE_INLINE vs vs_mul_low(vs a, vs b) { return (vs)((int32_t)a * b); }
FORCE_INLINE vs vs_mul_high(vs a, vs b) { return (vs)(((int32_t)a * b) >> 16); }

FORCE_INLINE vw vs_dot(vs a, vs b) { return (vw)((int32_t)a * b); }

/*@ wp: assigns \nothing; */
FORCE_INLINE uint32_t vs_any_negative(vs a) { return (uint16_t)a & 0x8000U; }
#endif

#endif
