/* The float half of the layer, on float.S. */
#ifndef TERCEL_ARCH_M4_FLOAT_IMPL_H
#define TERCEL_ARCH_M4_FLOAT_IMPL_H

#include "arch/contract.h"
#include "arch/m4/asm.h"

FORCE_INLINE vf vf_splat(f64 bits) { return bits; }
FORCE_INLINE f64 vf_first(vf a) { return a; }
FORCE_INLINE vf vf_load(const f64 *in) { return *in; }
FORCE_INLINE void vf_store(f64 *out, vf a) { *out = a; }
FORCE_INLINE vf vf_neg(vf a) { return a ^ (f64)1 << 63; }
FORCE_INLINE vf vf_sub(vf a, vf b) { return tercel_m4_f64_add(a, vf_neg(b)); }
FORCE_INLINE vf vf_add(vf a, vf b) { return tercel_m4_f64_add(a, b); }
FORCE_INLINE vf vf_mul(vf a, vf b) { return tercel_m4_f64_mul(a, b); }
FORCE_INLINE vf vf_div(vf a, vf b) { return tercel_m4_f64_div(a, b); }
FORCE_INLINE vf vf_sqrt(vf a) { return tercel_m4_f64_sqrt(a); }
FORCE_INLINE uint32_t vf_less(vf a, vf b) { return tercel_m4_f64_less(a, b); }
FORCE_INLINE vf vf_from_int(int32_t x) { return tercel_m4_f64_from_i32(x); }
FORCE_INLINE int64_t vf_trunc64(vf a) { return tercel_m4_f64_trunc(a); }
FORCE_INLINE int32_t vf_floor32(vf a) { return tercel_m4_f64_floor(a); }

FORCE_INLINE int32_t vf_trunc32(vf a) { return (int32_t)vf_trunc64(a); }
FORCE_INLINE vf vf_load_i8(const int8_t *in) { return vf_from_int(*in); }
FORCE_INLINE vf vf_load_i16(const int16_t *in) { return vf_from_int(*in); }
FORCE_INLINE vf vf_load_i32(const int32_t *in) { return vf_from_int(*in); }

/* C has no way to return four registers. */
FORCE_INLINE void vf_add_sub(vf *sum, vf *difference, vf a, vf b) {
    register uint32_t r0 __asm__("r0") = (uint32_t)a, r1 __asm__("r1") = (uint32_t)(a >> 32);
    register uint32_t r2 __asm__("r2") = (uint32_t)b, r3 __asm__("r3") = (uint32_t)(b >> 32);
    __asm__("bl tercel_m4_f64_add_sub"
            : "+r"(r0), "+r"(r1), "+r"(r2), "+r"(r3)
            :
            : "r12", "lr", "cc");
    *sum = (f64)r1 << 32 | r0;
    *difference = (f64)r3 << 32 | r2;
}

/* Adds to the exponent field, unless it is that of zero. */
FORCE_INLINE vf vf_scale(vf a, int exponent) {
    uint32_t high = (uint32_t)(a >> 32), nonzero;
    __asm__("ubfx %0, %1, #20, #11\n\tusat %0, #1, %0" : "=r"(nonzero) : "r"(high));
    return (f64)(high + nonzero * ((uint32_t)exponent << 20)) << 32 | (uint32_t)a;
}

#endif
