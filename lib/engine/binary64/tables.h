/* The FFT's twiddles. No secret indexes them. */
#ifndef TERCEL_ENGINE_BINARY64_TABLES_H
#define TERCEL_ENGINE_BINARY64_TABLES_H

#include "arch/f64.h"

/* Block b of B, numbered t = B + b, has the twiddle W[2B + b]. For even t its real and imaginary
 * parts are entries t and t + 1; block t + 1 has i times that. So a quarter of W is stored. */
extern const f64 tercel_fft_twiddles[512];

#endif
