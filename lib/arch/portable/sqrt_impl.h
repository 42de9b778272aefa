/* A correctly rounded square root without libm. */
#ifndef TERCEL_ARCH_PORTABLE_SQRT_IMPL_H
#define TERCEL_ARCH_PORTABLE_SQRT_IMPL_H

#include "arch/exact_float_impl.h"

/* For x > 0. */
static inline double double_sqrt(double x) {
#if defined(__SSE2_MATH__)
    __asm__("sqrtsd %0, %0" : "+x"(x));
#elif defined(__aarch64__)
    __asm__("fsqrt %d0, %d0" : "+w"(x));
#elif defined(__arm__)
    __asm__("vsqrt.f64 %P0, %P0" : "+w"(x));
#elif defined(__powerpc64__)
    __asm__("fsqrt %0, %0" : "+f"(x));
#elif defined(__s390x__)
    __asm__("sqdbr %0, %0" : "+f"(x));
#else
    x = double_from_bits(tercel_soft_sqrt(bits_from_double(x)));
#endif
    return x;
}

#endif
