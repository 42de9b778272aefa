/* For layers on hardware floats: each written operation is rounded once, whatever the flags. */
#ifndef TERCEL_ARCH_EXACT_FLOAT_H
#define TERCEL_ARCH_EXACT_FLOAT_H

#include "base/bytes.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "Tercel needs exact floating point: build it without -ffast-math and its parts"
#endif

/* Every product passes through KEEP_ROUNDED, so that it cannot be fused into a later addition. */
#ifndef KEEP_ROUNDED
#if defined(__GNUC__) && (defined(__SSE2_MATH__) || defined(__x86_64__))
#define KEEP_ROUNDED(x) __asm__("" : "+v"(x))
#elif defined(__GNUC__) && defined(__aarch64__)
#define KEEP_ROUNDED(x) __asm__("" : "+w"(x))
#elif defined(__GNUC__) && defined(__riscv_flen) && __riscv_flen >= 64
#define KEEP_ROUNDED(x) __asm__("" : "+f"(x))
#else
#define KEEP_ROUNDED(x) \
    do { \
        volatile vf rounded = (x); \
        (x) = rounded; \
    } while (0)
#endif
#endif

ALWAYS_INLINE double double_from_bits(f64 bits) {
    double x;
    COPY_FIXED(&x, &bits, sizeof x);
    return x;
}

ALWAYS_INLINE f64 bits_from_double(double x) {
    f64 bits;
    COPY_FIXED(&bits, &x, sizeof x);
    return bits;
}

#endif
