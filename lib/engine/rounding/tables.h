/* The rounding engine's tables, as binary64 patterns. No secret indexes them. */
#ifndef TERCEL_ENGINE_ROUNDING_TABLES_H
#define TERCEL_ENGINE_ROUNDING_TABLES_H

#include "arch/available.h"
#include "arch/f64.h"

/* Polynomials, from the lowest degree. */
typedef struct {
    f64 log[20];      /* -ln(1 + x) / x */
    f64 cosine[7];    /* cos t, in t^2 */
    f64 sine[7];      /* sin(t) / t, in t^2 */
    f64 shape[16][9]; /* row j is the coefficient of v^j, in s; rows end early with zeros */
} tercel_noise_polynomials;

extern const tercel_noise_polynomials tercel_noise_coefficients;

/* Complex entry M/2 + k is exp(i pi (4k + 1) / 2M), for k < M/2 and M up to 512. */
extern const f64 tercel_natural_twiddles[1024];

#endif
