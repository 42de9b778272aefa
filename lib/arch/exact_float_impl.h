/* For layers on hardware floats: each written operation is rounded once, whatever the flags. */
#ifndef TERCEL_ARCH_EXACT_FLOAT_IMPL_H
#define TERCEL_ARCH_EXACT_FLOAT_IMPL_H

#include "arch/f64.h"
#include "arch/softfloat/binary64.h"
#include "base/bytes.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error \
    "Tercel needs exact floating point: drop -ffast-math and its parts, or define TERCEL_SOFTFLOAT"
#endif
_Static_assert(sizeof 1.0 == 8,
               "Tercel needs exact floating point: drop -fsingle-precision-constant");

/* Clang has no macro for the parts of -ffast-math, but can be told to ignore them. */
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang diagnostic pop
#if __clang_major__ >= 18
#pragma clang fp reassociate(off) reciprocal(off)
#endif
#endif

/* Every product passes through KEEP_ROUNDED, so that it cannot be fused into a later addition. */
#if !defined(OWN_keep_rounded) && !defined(KEEP_ROUNDED) /* a test takes it away */
#if defined(__GNUC__) && (defined(__SSE2_MATH__) || defined(__x86_64__))
#define KEEP_ROUNDED(x) __asm__("" : "+v"(x))
#elif defined(__GNUC__) && (defined(__aarch64__) || defined(__arm__))
#define KEEP_ROUNDED(x) __asm__("" : "+w"(x))
#elif defined(__GNUC__) && (defined(__riscv) || defined(__powerpc64__) || defined(__s390x__))
#define KEEP_ROUNDED(x) __asm__("" : "+f"(x))
#else
#define KEEP_ROUNDED(x) \
    do { \
        volatile vf rounded = (x); \
        (x) = rounded; \
    } while (0)
#endif
#endif

/* On some RISC-V cores, such as the U74, the time of a division or root depends on its operands. */
#ifdef __riscv
#define DIVIDES_IN_INTEGERS
#endif

FORCE_INLINE double double_from_bits(f64 bits) {
    double x;
    COPY_FIXED(&x, &bits, sizeof x);
    return x;
}

FORCE_INLINE f64 bits_from_double(double x) {
    f64 bits;
    COPY_FIXED(&bits, &x, sizeof x);
    return bits;
}

FORCE_INLINE double double_div(double a, double b) {
#ifdef DIVIDES_IN_INTEGERS
    return double_from_bits(tercel_soft_div(bits_from_double(a), bits_from_double(b)));
#else
    return a / b;
#endif
}

/* A 32-bit target would convert in a library routine that branches, or on the unguarded x87. */
FORCE_INLINE int64_t double_trunc64(double x) {
    return SIZE_MAX > UINT32_MAX ? (int64_t)x : tercel_soft_trunc(bits_from_double(x));
}

#endif
