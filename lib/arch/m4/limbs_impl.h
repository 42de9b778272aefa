/* The fixed-point engine's carries and products, and its steps on fixed.S and prime_ntt.S. */
#ifndef TERCEL_ARCH_M4_LIMBS_IMPL_H
#define TERCEL_ARCH_M4_LIMBS_IMPL_H

#include "arch/contract.h"
#include "arch/m4/asm.h"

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

FORCE_INLINE void rotate_limbs(void *x, void *y, const uint64_t w[2], bool quarter_more) {
    tercel_m4_rotate(x, y, w, quarter_more);
}

FORCE_INLINE void join_limbs(void *x, void *y) { tercel_m4_join(x, y); }

FORCE_INLINE void add_ratio_of_limbs(void *x, const void *y, const void *rho, bool subtract) {
    tercel_m4_add_ratio(x, y, rho, subtract);
}

FORCE_INLINE void prime_stage(void *a, size_t blocks, size_t len, bool inverse) {
    (inverse ? tercel_m4_inverse_prime_stage : tercel_m4_prime_stage)(a, blocks, len);
}

#endif
