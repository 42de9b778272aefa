/* The table of the sampler's estimates. No secret indexes it. */
#ifndef TERCEL_ENGINE_SPECULATION_TABLES_H
#define TERCEL_ENGINE_SPECULATION_TABLES_H

#include "arch/f64.h"

/* A polynomial within 2^-44.5 of 2 ln(1.5 + x) for |x| <= 0.5, highest degree first. */
extern const f64 tercel_log_coefficients[17];

#endif
