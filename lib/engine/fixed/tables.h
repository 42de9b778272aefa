/* The fixed-point engine's tables, which tools/make_tables.py writes. */
#ifndef TERCEL_ENGINE_FIXED_TABLES_H
#define TERCEL_ENGINE_FIXED_TABLES_H

#include "base/config.h"

/* Entry (half + j) / 2 is the cosine and the sine, as fractions rounded to nearest, that join slots
 * 2j and 2j + 1 of 2 half, for even j. The next j has i times that. */
extern const uint64_t tercel_fixed_twiddles[512];

/* A prime above twice any coefficient of c F, and 2^32 w^rev(t) for a root w of order 2048. */
#define PRIME 2013265921U
extern const uint32_t tercel_prime_twiddles[1024];

/* Entries t and then 32 t of that, for t below 32. Every entry is a product of two of these. */
extern const uint32_t tercel_prime_factors[64];

#endif
