/* Carries and whole products of 64-bit words, where the compiler has 128-bit integers. GCC keeps
 * such integers on the stack, so on x86-64 it is given the instructions. */
#ifndef TERCEL_ARCH_WORDS_IMPL_H
#define TERCEL_ARCH_WORDS_IMPL_H

#include "base/config.h"

typedef struct {
    uint64_t low, high;
} word_pair;

#if defined(__x86_64__) && !defined(__clang__)

FORCE_INLINE word_pair add_pairs(word_pair x, word_pair y) {
    __asm__("addq %2, %0\n\tadcq %3, %1"
            : "+&r"(x.low), "+r"(x.high)
            : "rme"(y.low), "rme"(y.high)
            : "cc");
    return x;
}

FORCE_INLINE word_pair subtract_pairs(word_pair x, word_pair y) {
    __asm__("subq %2, %0\n\tsbbq %3, %1"
            : "+&r"(x.low), "+r"(x.high)
            : "rme"(y.low), "rme"(y.high)
            : "cc");
    return x;
}

FORCE_INLINE word_pair multiply_words(uint64_t a, uint64_t b) {
    word_pair product;
#ifdef __BMI2__
    __asm__("mulx %3, %0, %1" : "=r"(product.low), "=r"(product.high) : "%d"(a), "rm"(b));
#else
    __asm__("mulq %3" : "=a"(product.low), "=d"(product.high) : "%0"(a), "rm"(b) : "cc");
#endif
    return product;
}

#else

__extension__ typedef unsigned __int128 joined_pair;

FORCE_INLINE joined_pair join_pair(word_pair x) { return (joined_pair)x.high << 64 | x.low; }
FORCE_INLINE word_pair as_pair(joined_pair x) {
    return (word_pair){(uint64_t)x, (uint64_t)(x >> 64)};
}

FORCE_INLINE word_pair add_pairs(word_pair x, word_pair y) {
    return as_pair(join_pair(x) + join_pair(y));
}
FORCE_INLINE word_pair subtract_pairs(word_pair x, word_pair y) {
    return as_pair(join_pair(x) - join_pair(y));
}
FORCE_INLINE word_pair multiply_words(uint64_t a, uint64_t b) {
    return as_pair((joined_pair)a * b);
}

#endif

#endif
