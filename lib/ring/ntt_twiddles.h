/* The twiddles of the shared NTT, for a back end that multiplies as Montgomery does. */
#ifndef TERCEL_RING_NTT_TWIDDLES_H
#define TERCEL_RING_NTT_TWIDDLES_H

#include "arch/available.h"

/* Entry t is w = 7^(+-rev_10(t)) 2^16 mod q, centred; entry 1024 + t is w / q mod 2^16. */
extern const int16_t tercel_ntt_twiddles[2048];
extern const int16_t tercel_inverse_ntt_twiddles[2048];

#endif
