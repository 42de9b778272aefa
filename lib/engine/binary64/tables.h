/* The constant tables of the binary64 engine. Neither is indexed by a secret. */
#ifndef TERCEL_ENGINE_BINARY64_TABLES_H
#define TERCEL_ENGINE_BINARY64_TABLES_H

#include "arch/f64.h"

/* Block b of B, numbered t = B + b, has the twiddle W[2B + b]. For even t its real and imaginary
 * parts are entries t and t + 1; block t + 1 has i times that. So a quarter of W is stored. */
extern const f64 tercel_fft_twiddles[512];

/* A polynomial within 2^-44.5 of 2 ln(1.5 + x) for |x| <= 0.5, highest degree first. */
extern const f64 tercel_log_coefficients[17];

#endif
