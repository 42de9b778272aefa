/* The assembly functions. Each file gives its own contracts. */
#ifndef TERCEL_ARCH_M4_ASM_H
#define TERCEL_ARCH_M4_ASM_H

#include "arch/f64.h"
#include "base/config.h"

#define M4_PURE __attribute__((const))

/* float.S */
M4_PURE f64 tercel_m4_f64_add(f64 x, f64 y);
M4_PURE f64 tercel_m4_f64_mul(f64 x, f64 y);
M4_PURE f64 tercel_m4_f64_div(f64 x, f64 y);
M4_PURE f64 tercel_m4_f64_sqrt(f64 x);
M4_PURE f64 tercel_m4_f64_from_i32(int32_t x);
M4_PURE int64_t tercel_m4_f64_trunc(f64 x);
M4_PURE int32_t tercel_m4_f64_floor(f64 x);
M4_PURE uint32_t tercel_m4_f64_less(f64 x, f64 y);

/* keccak.S, chacha.S */
void tercel_m4_keccak(uint64_t state[25]);
void tercel_m4_chacha_block(uint8_t *out, const uint32_t input[16]);

/* sampler.S */
M4_PURE uint32_t tercel_m4_base_sample_72(uint32_t first, uint32_t second, uint32_t third);
M4_PURE uint32_t tercel_m4_base_sample_79(uint32_t first, uint32_t second, uint32_t third);
M4_PURE uint64_t tercel_m4_approx_exp(uint64_t y, uint64_t kappa);

/* fixed.S */
void tercel_m4_rotate(void *x, void *y, const uint64_t cosine_and_sine[2], bool quarter_more);
void tercel_m4_join(void *x, void *y);
void tercel_m4_add_ratio(void *x, const void *y, const void *rho, bool subtract);

/* prime_ntt.S */
void tercel_m4_prime_stage(void *a, size_t blocks, size_t len);
void tercel_m4_inverse_prime_stage(void *a, size_t blocks, size_t len);

/* ntru.S */
void tercel_m4_convolve(uint64_t products[4], const int32_t *scalars, const int32_t *b,
                        size_t terms);
void tercel_m4_convolve_spread(uint64_t products[4], const int32_t *scalars, const int32_t *b,
                               size_t terms);
void tercel_m4_count_above(uint64_t values[4], const uint64_t *thresholds, size_t len);

/* ntt.S */
void tercel_m4_ntt_one_stage(int16_t *a, size_t stride_bytes, size_t blocks);
void tercel_m4_ntt_two_stages(int16_t *a, size_t stride_bytes, size_t blocks);
void tercel_m4_ntt_last_stages(int16_t *a, size_t blocks);
void tercel_m4_inverse_ntt_one_stage(int16_t *a, size_t stride_bytes, size_t blocks);
void tercel_m4_inverse_ntt_two_stages(int16_t *a, size_t stride_bytes, size_t blocks);
void tercel_m4_inverse_ntt_last_stages(int16_t *a, size_t blocks);

#endif
