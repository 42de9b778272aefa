/* What key generation and the key checks need of this engine too. It is compiled once for each back
 * end, in its part for private keys. */
#ifndef TERCEL_ENGINE_BINARY64_SHARED_H
#define TERCEL_ENGINE_BINARY64_SHARED_H

#include "arch/contract.h"

#define FFT OF_BACKEND(tercel_fft_)
#define INVERSE_FFT OF_BACKEND(tercel_inverse_fft_)
#define GRAM_MATRIX OF_BACKEND(tercel_gram_matrix_)

#define ONE_BITS 0x3FF0000000000000U
#define ALL_LANES ((1U << VF_LANES) - 1)

/* In place, for any logn from 1 to 10: n reals, or n/2 real parts and then n/2 imaginary. */
void FFT(f64 *memory, unsigned logn);
void INVERSE_FFT(f64 *memory, unsigned logn);

/* Writes b01 = -FFT(f) and b11 = -FFT(F), and the Gram matrix: B, and in `diagonal` the real A and
 * then the real C. Each array has n floats. False if the basis is not valid:
 *  - f G - g F is a multiple of q, so either it is q or some slot is off by at least q;
 *  - the squared Gram-Schmidt norm is q^2 (2 / n) times the sum of 1 / A. */
bool GRAM_MATRIX(f64 *b01, f64 *b11, f64 *off_diagonal, f64 *diagonal, const tercel_basis *basis,
                 unsigned logn);

#endif
