/* Where Keccak moves each word, and how far it rotates it. Both fold into immediates. */
#ifndef TERCEL_ARCH_KECCAK_RHO_H
#define TERCEL_ARCH_KECCAK_RHO_H

#include "base/config.h"

MAYBE_UNUSED static const unsigned keccak_rho[25] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14};

/* For a word or a vector of words, and a count below 64. */
#define KECCAK_ROTATED(a, count) ((a) << (count) | (a) >> ((64 - (count)) % 64))

/* The word that pi moves to word i. */
#define PI_SOURCE(i) (((i) % 5 + 3 * ((i) / 5)) % 5 + 5 * ((i) % 5))

#endif
