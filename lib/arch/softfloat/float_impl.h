/* The float half of a layer, one lane wide, on integers. */
#ifndef TERCEL_ARCH_SOFTFLOAT_FLOAT_IMPL_H
#define TERCEL_ARCH_SOFTFLOAT_FLOAT_IMPL_H

#include "arch/contract.h"
#include "arch/softfloat/binary64.h"

FORCE_INLINE vf vf_splat(f64 bits) { return (vf){bits}; }
FORCE_INLINE f64 vf_first(vf a) { return a.bits; }
FORCE_INLINE vf vf_load(const f64 *in) { return vf_splat(*in); }
FORCE_INLINE void vf_store(f64 *out, vf a) { *out = a.bits; }

FORCE_INLINE vf vf_neg(vf a) { return vf_splat(a.bits ^ SOFT_SIGN_BIT); }
FORCE_INLINE vf vf_add(vf a, vf b) { return vf_splat(tercel_soft_add(a.bits, b.bits)); }
FORCE_INLINE vf vf_sub(vf a, vf b) { return vf_add(a, vf_neg(b)); }
FORCE_INLINE vf vf_mul(vf a, vf b) { return vf_splat(tercel_soft_mul(a.bits, b.bits)); }
FORCE_INLINE vf vf_div(vf a, vf b) { return vf_splat(tercel_soft_div(a.bits, b.bits)); }
FORCE_INLINE vf vf_sqrt(vf a) { return vf_splat(tercel_soft_sqrt(a.bits)); }

FORCE_INLINE vf vf_scale(vf a, int exponent) {
    return vf_mul(a, vf_splat((f64)(1023 + exponent) << 52));
}

FORCE_INLINE uint32_t vf_less(vf a, vf b) { return tercel_soft_less(a.bits, b.bits); }

FORCE_INLINE vf vf_from_int(int32_t x) { return vf_splat(tercel_soft_from_int(x)); }
FORCE_INLINE vf vf_load_i8(const int8_t *in) { return vf_from_int(*in); }
FORCE_INLINE vf vf_load_i16(const int16_t *in) { return vf_from_int(*in); }
FORCE_INLINE vf vf_load_i32(const int32_t *in) { return vf_from_int(*in); }

FORCE_INLINE int32_t vf_trunc32(vf a) { return (int32_t)tercel_soft_trunc(a.bits); }
FORCE_INLINE int64_t vf_trunc64(vf a) { return tercel_soft_trunc(a.bits); }
FORCE_INLINE int32_t vf_floor32(vf a) { return (int32_t)tercel_soft_floor(a.bits); }

#endif
