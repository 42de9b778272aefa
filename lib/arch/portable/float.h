/* The float half of a layer, one lane wide, on the compiler's `double`. This file is also the
 * contract for every other layer: all results are those of binary64, rounded to nearest even, in
 * time that does not depend on the values. No operand is infinite, NaN or subnormal. */
#ifndef TERCEL_ARCH_PORTABLE_FLOAT_H
#define TERCEL_ARCH_PORTABLE_FLOAT_H

#include "arch/exact_float.h"
#include "arch/portable/sqrt.h"

#define VF_LANES 1

typedef double vf;

ALWAYS_INLINE vf vf_splat(f64 bits) { return double_from_bits(bits); }
ALWAYS_INLINE f64 vf_first(vf a) { return bits_from_double(a); }
ALWAYS_INLINE vf vf_load(const f64 *in) { return vf_splat(*in); }
ALWAYS_INLINE void vf_store(f64 *out, vf a) { *out = vf_first(a); }

ALWAYS_INLINE vf vf_add(vf a, vf b) { return a + b; }
ALWAYS_INLINE vf vf_sub(vf a, vf b) { return a - b; }
ALWAYS_INLINE vf vf_div(vf a, vf b) { return a / b; }
ALWAYS_INLINE vf vf_neg(vf a) { return -a; }
ALWAYS_INLINE vf vf_sqrt(vf a) { return double_sqrt(a); }

ALWAYS_INLINE vf vf_mul(vf a, vf b) {
    vf product = a * b;
    KEEP_ROUNDED(product);
    return product;
}

/* a 2^exponent, for a public exponent. It is exact, so fusing it changes nothing. */
ALWAYS_INLINE vf vf_scale(vf a, int exponent) { return a * vf_splat((f64)(1023 + exponent) << 52); }

/* Bit i is set where a < b in lane i. */
ALWAYS_INLINE uint32_t vf_less(vf a, vf b) { return a < b; }

/* Conversions from integers: one to every lane, or one for each lane. */
ALWAYS_INLINE vf vf_from_int(int32_t x) { return x; }
ALWAYS_INLINE vf vf_load_i8(const int8_t *in) { return *in; }
ALWAYS_INLINE vf vf_load_i16(const int16_t *in) { return *in; }
ALWAYS_INLINE vf vf_load_i32(const int32_t *in) { return *in; }

/* Conversions of the first lane, which must be in range. */
ALWAYS_INLINE int32_t vf_trunc32(vf a) { return (int32_t)a; }
ALWAYS_INLINE int64_t vf_trunc64(vf a) { return double_trunc64(a); }

ALWAYS_INLINE int32_t vf_floor32(vf a) {
    int32_t truncated = (int32_t)a;
    return truncated - (int32_t)vf_less(a, truncated);
}

#endif
