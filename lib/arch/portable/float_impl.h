/* The defaults of arch/contract.h for floats in one lane, on the compiler's `double`. */
#ifndef TERCEL_ARCH_PORTABLE_FLOAT_IMPL_H
#define TERCEL_ARCH_PORTABLE_FLOAT_IMPL_H

FORCE_INLINE void vf_zip(MAYBE_UNUSED vf *a, MAYBE_UNUSED vf *b) {}
FORCE_INLINE void vf_unzip(MAYBE_UNUSED vf *a, MAYBE_UNUSED vf *b) {}

#ifndef OWN_vf

#include "arch/exact_float_impl.h"
#include "arch/portable/sqrt_impl.h"

FORCE_INLINE vf vf_splat(f64 bits) { return double_from_bits(bits); }
FORCE_INLINE f64 vf_first(vf a) { return bits_from_double(a); }
FORCE_INLINE vf vf_load(const f64 *in) { return vf_splat(*in); }
FORCE_INLINE void vf_store(f64 *out, vf a) { *out = vf_first(a); }

FORCE_INLINE vf vf_add(vf a, vf b) { return a + b; }
FORCE_INLINE vf vf_sub(vf a, vf b) { return a - b; }
FORCE_INLINE vf vf_div(vf a, vf b) { return double_div(a, b); }
FORCE_INLINE vf vf_neg(vf a) { return -a; }
FORCE_INLINE vf vf_sqrt(vf a) { return double_sqrt(a); }

FORCE_INLINE vf vf_mul(vf a, vf b) {
    vf product = a * b;
    KEEP_ROUNDED(product);
    return product;
}

/* It is exact, so fusing it changes nothing. */
FORCE_INLINE vf vf_scale(vf a, int exponent) { return a * vf_splat((f64)(1023 + exponent) << 52); }

FORCE_INLINE uint32_t vf_less(vf a, vf b) {
#if defined(__GNUC__) && defined(__powerpc64__) /* without isel, Clang would branch */
    uint32_t conditions;
    __asm__("fcmpu 7, %1, %2\n\tmfcr %0" : "=r"(conditions) : "f"(a), "f"(b) : "cr7");
    return conditions >> 3 & 1;
#else
    return a < b;
#endif
}

FORCE_INLINE vf vf_from_int(int32_t x) { return x; }
FORCE_INLINE vf vf_load_i8(const int8_t *in) { return *in; }
FORCE_INLINE vf vf_load_i16(const int16_t *in) { return *in; }
FORCE_INLINE vf vf_load_i32(const int32_t *in) { return *in; }

FORCE_INLINE int32_t vf_trunc32(vf a) { return (int32_t)a; }
FORCE_INLINE int64_t vf_trunc64(vf a) { return double_trunc64(a); }

FORCE_INLINE int32_t vf_floor32(vf a) {
    int32_t truncated = (int32_t)a;
    return truncated - (int32_t)vf_less(a, truncated);
}

#endif

#endif
