/* The sampler's tables. Those of BaseSampler are declared in arch/tables.h. */
#ifndef TERCEL_ENGINE_SAMPLER_TABLES_H
#define TERCEL_ENGINE_SAMPLER_TABLES_H

#include "arch/tables.h"

/* ApproxExp's polynomial, highest degree first. */
extern const uint64_t tercel_exp_coefficients[13];

/* As binary64 patterns. */
#define K0_BITS 0x3FC34F8BC183BBC2U /* 1 / (2 sigma_max^2) */
#define LN2_BITS 0x3FE62E42FEFA39EFU

#endif
