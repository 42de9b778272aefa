/* HAWK v1.1 on Tercel's Keccak, transforms and NTRU solver, for benchmarks only.
 *
 * HAWK IS BROKEN. Its authors withdrew it in July 2026 after a key-recovery attack. This code is in
 * no library or package, is not constant time, and wipes nothing. Never protect anything with it.
 *
 * The calls run on Tercel's selected back end, and take up to 100 kB of stack. */
#ifndef HAWK_H
#define HAWK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HAWK_MAX_N 1024
#define HAWK_MAX_SEED_BYTES 40
#define HAWK_MAX_HASH_BYTES 64
#define HAWK_MAX_PRIVATE_KEY_BYTES 360
#define HAWK_MAX_PUBLIC_KEY_BYTES 2440
#define HAWK_MAX_SIGNATURE_BYTES 1221
#define HAWK_TABLE_ROWS 13

/* A Rice code for values in [-2^high, 2^high), whose `low` bits are written plainly. */
typedef struct {
    unsigned low, high;
} hawk_rice;

/* The 78-bit number high 2^63 + low. */
typedef struct {
    uint64_t high, low;
} hawk_threshold;

typedef struct {
    size_t private_key_len, public_key_len, signature_len;
    unsigned logn;
    size_t n;
    size_t seed_len;                           /* and the salt's */
    size_t hash_len;                           /* of the public key, as stored in the private key */
    int32_t longest_signature, shortest_basis; /* squared norms */
    double largest_inverse;                    /* bounds the constant term of 1/q00 */
    hawk_rice q00, q01, s1;
    unsigned q11_bits, s0_bits;
    /* Row z of table b is 2^78 P(|X| >= 2z + 2 + b), for X Gaussian over 2Z + b. */
    hawk_threshold tails[2][HAWK_TABLE_ROWS];
} hawk_parameters;

typedef void hawk_random(uint8_t *out, size_t len);

/* NULL unless logn is 9 or 10. */
const hawk_parameters *hawk_parameters_for(unsigned logn);

/* One try of key generation. Most seeds give no key. */
bool hawk_key_from_seed(const hawk_parameters *set, uint8_t *private_key, uint8_t *public_key,
                        const uint8_t *seed);

void hawk_keygen(const hawk_parameters *set, uint8_t *private_key, uint8_t *public_key,
                 hawk_random *random);

/* The signer of the known answers: it expands the key's seed and hashes its randomness. */
void hawk_sign(const hawk_parameters *set, uint8_t *signature, const uint8_t *private_key,
               const uint8_t *message, size_t message_len, hawk_random *random);

/* In floating point, so on crafted input the verdict can differ from the fixed-point reference's.
 */
bool hawk_verify(const hawk_parameters *set, const uint8_t *signature, size_t signature_len,
                 const uint8_t *public_key, const uint8_t *message, size_t message_len);

#endif
