/* The carries and products of the fixed-point engine. */
#ifndef TERCEL_ARCH_M4_LIMBS_IMPL_H
#define TERCEL_ARCH_M4_LIMBS_IMPL_H

#include "arch/contract.h"

FORCE_INLINE void multiply_limbs(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b) {
    __asm__("umaal %0, %1, %2, %3" : "+r"(*low), "+r"(*high) : "r"(a), "r"(b));
}

FORCE_INLINE void add_limbs(uint32_t x[3], const uint32_t y[3]) {
    __asm__("adds %0, %0, %3\n\tadcs %1, %1, %4\n\tadcs %2, %2, %5"
            : "+&r"(x[0]), "+&r"(x[1]), "+r"(x[2])
            : "r"(y[0]), "r"(y[1]), "r"(y[2])
            : "cc");
}

FORCE_INLINE void subtract_limbs(uint32_t x[3], const uint32_t y[3]) {
    __asm__("subs %0, %0, %3\n\tsbcs %1, %1, %4\n\tsbcs %2, %2, %5"
            : "+&r"(x[0]), "+&r"(x[1]), "+r"(x[2])
            : "r"(y[0]), "r"(y[1]), "r"(y[2])
            : "cc");
}

#endif
