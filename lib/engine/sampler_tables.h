/* The sampler's tables. Those of BaseSampler are declared in arch/tables.h. */
#ifndef TERCEL_ENGINE_SAMPLER_TABLES_H
#define TERCEL_ENGINE_SAMPLER_TABLES_H

#include "arch/tables.h"

/* ApproxExp's polynomial, highest degree first. */
extern const uint64_t tercel_exp_coefficients[13];

#endif
