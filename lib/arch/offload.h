/* The steps, beside the engine's, that an accelerator may take off the CPU. Its driver, which is
 * outside lib/, defines them. Call each through OFFLOAD, which is false in a build without one.
 *
 * A step gives what the code beside its call does. Arrays are secret unless the caller knows
 * better, and no step's time depends on them. */
#ifndef TERCEL_ARCH_OFFLOAD_H
#define TERCEL_ARCH_OFFLOAD_H

#include "arch/backend.h"

#ifdef TERCEL_ACCELERATOR
#define OFFLOAD(call) (tercel_offload_##call)
#else
#define OFFLOAD(call) ((void)sizeof(tercel_offload_##call), false)
#endif

/* These two are false, and change nothing, if the accelerator cannot do them now. The sponge of
 * the second is padded and unread. */
bool tercel_offload_keccak(uint64_t state[25]);
bool tercel_offload_hash_to_point(int16_t *point, const uint64_t sponge[25], size_t n,
                                  tercel_bit_order order);

/* So is this. It sets *used to what the kernel decompress_vartime returns, for public bytes. */
bool tercel_offload_decompress(size_t *used, int16_t *s2, size_t n, const uint8_t *in, size_t len,
                               int16_t limit, tercel_bit_order order);

/* Whether it has measure_equation; whether it has complete_basis and short_vector. Those three are
 * false only if it fails. */
bool tercel_offload_verifies(void);
bool tercel_offload_signs(void);

typedef struct {
    int16_t s1_limit, s2_limit; /* given */
    tercel_measure s1, s2;
} tercel_vector_measures;

typedef enum { KEY_COEFFICIENTS, KEY_NTT, KEY_MULTIPLIER } tercel_key_domain;

/* Measures s2 and s1 = HashToPoint(sponge) - s2 h. */
bool tercel_offload_measure_equation(tercel_vector_measures *measures, const int16_t *s2,
                                     const int16_t *h, tercel_key_domain domain,
                                     const uint64_t sponge[25], size_t n, tercel_bit_order order);

/* From f, g and F, fills in G and the ring array (scheme/private_key.h). *invalid is nonzero if f
 * has no inverse, G does not fit, or the squared norm of (f, g) is over the bound. */
bool tercel_offload_complete_basis(uint32_t *invalid, int8_t *small, int16_t *ring, size_t n,
                                   uint32_t norm_bound);

/* Replaces z0 by s2 = z0 f + z1 F, and measures that and s1 = c - s2 h. */
bool tercel_offload_short_vector(tercel_vector_measures *measures, int16_t *z, const int16_t *c,
                                 const int16_t *ring, size_t n);

/* Starts clearing whatever the steps have left in it. Always true. */
bool tercel_offload_forget(void);

#endif
