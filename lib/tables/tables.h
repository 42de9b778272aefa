/* The constant tables of the transforms, the sampler and the hash. None is indexed by a secret. */
#ifndef TERCEL_TABLES_TABLES_H
#define TERCEL_TABLES_TABLES_H

#include "base/config.h"

/* Block b of B, numbered t = B + b, has the twiddle W[2B + b]. For even t its real and imaginary
 * parts are entries t and t + 1; block t + 1 has i times that. So a quarter of W is stored. */
extern const f64 tercel_fft_twiddles[512];

/* Entry t is w = 7^(+-rev_10(t)) 2^16 mod q, centred; entry 1024 + t is w / q mod 2^16. */
extern const int16_t tercel_ntt_twiddles[2048];
extern const int16_t tercel_inverse_ntt_twiddles[2048];

/* For Arm and RISC-V. Entry t is w = 7^(+-rev_10(t)) mod q, centred; entry 1024 + t is round(w 2^15
 * / q). */
extern const int16_t tercel_barrett_twiddles[2048];
extern const int16_t tercel_inverse_barrett_twiddles[2048];

/* The base sampler's cumulative tables, in 31-bit limbs from the lowest. */
extern const uint32_t tercel_rcdt_72[18][3];
extern const uint32_t tercel_rcdt_79[18][3];

/* ApproxExp's polynomial, and one within 2^-44.5 of 2 ln(1.5 + x) for |x| <= 0.5; highest first. */
extern const uint64_t tercel_exp_coefficients[13];
extern const f64 tercel_log_coefficients[17];

extern const uint64_t tercel_keccak_round_constants[24];

/* Entry m is the byte shuffle that packs those of four 16-bit lanes whose bit in m is clear. */
extern const uint64_t tercel_compaction_shuffles[16];

/* For each bit order and byte of Compress(s2), nine fields. Field s is for s head bits spilling
 * into the byte, and holds how many spill out of it, times the width of a field. */
#define DECODER_STATE_BITS 6
extern const uint64_t tercel_decoder_transitions[512];

#endif
