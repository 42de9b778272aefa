/* A correctly rounded square root without libm. */
#ifndef TERCEL_ARCH_PORTABLE_SQRT_H
#define TERCEL_ARCH_PORTABLE_SQRT_H

#include "arch/exact_float.h"
#include "base/secret.h"

/* For x > 0. The instruction where we know it; otherwise one result bit per step. */
static inline double double_sqrt(double x) {
#if defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__("sqrtsd %0, %0" : "+x"(x));
    return x;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("fsqrt %d0, %d0" : "+w"(x));
    return x;
#elif defined(__GNUC__) && defined(__riscv_flen) && __riscv_flen >= 64
    __asm__("fsqrt.d %0, %0" : "+f"(x));
    return x;
#else
    const uint64_t one = (uint64_t)1 << 52;
    f64 bits = bits_from_double(x);
    uint64_t exponent = (bits >> 52) + 1023; /* odd when the unbiased exponent is */
    uint64_t remainder = (bits & (one - 1)) | one, root = 0;
    remainder = (remainder + (remainder & hide64(0 - (exponent & 1)))) << 1;
    for (uint64_t bit = one << 1; bit != 0; bit >>= 1) {
        uint64_t step = 2 * root + bit;
        uint64_t fits = hide64(((remainder - step) >> 63) - 1);
        root += bit & fits;
        remainder = (remainder - (step & fits)) << 1;
    }
    /* root has one extra bit, and a square root is never a tie. */
    return double_from_bits((((exponent >> 1) - 1) << 52) + ((root + 1) >> 1));
#endif
}

#endif
