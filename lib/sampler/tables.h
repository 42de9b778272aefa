/* The sampler's tables. BaseSampler's exact ones are declared in arch/tables.h. */
#ifndef TERCEL_SAMPLER_TABLES_H
#define TERCEL_SAMPLER_TABLES_H

#include "arch/tables.h"

/* ApproxExp's polynomial, highest degree first. */
extern const uint64_t tercel_exp_coefficients[13];

/* 2^-r for |r| <= 1/2, within 2^-39.5, as binary64 patterns from the lowest degree. */
extern const uint64_t tercel_power_coefficients[9];

/* The top 40 bits of BaseSampler's entries, as bytes less 128. */
typedef struct {
    int8_t planes[5][16]; /* byte j of each */
    uint32_t leading[14]; /* the highest that is not 0, four times over */
} tercel_rcdt_bytes;

#ifdef TERCEL_HAVE_VECTORS
extern const tercel_rcdt_bytes tercel_rcdt_top;
#endif

/* A checksum of all of them, which is quick enough for every signature. */
bool tercel_sampler_tables_are_whole(void);

#define K0_BITS 0x3FC34F8BC183BBC2U      /* 1 / (2 sigma_max^2), in binary64 */
#define LN2_BITS 0x3FE62E42FEFA39EFU     /* likewise */
#define LN2_FRACTION 0xB17217F7D1CF79ABU /* times 2^64, rounded down */

#endif
