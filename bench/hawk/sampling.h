/* Everything that HAWK derives with SHAKE256. */
#ifndef HAWK_SAMPLING_H
#define HAWK_SAMPLING_H

#include "hawk.h"

#define HAWK_DIGEST_BYTES 64

/* The first out_len bytes of SHAKE256(first || second). */
void hawk_hash(uint8_t *out, size_t out_len, const uint8_t *first, size_t first_len,
               const uint8_t *second, size_t second_len);

/* h0 and then h1: 2n bits. */
void hawk_hash_to_parities(const hawk_parameters *set, int16_t *h,
                           const uint8_t digest[HAWK_DIGEST_BYTES], const uint8_t *salt);

/* f and then g: 2n centred binomial values, within n / 128. */
void hawk_expand(const hawk_parameters *set, int8_t *fg, const uint8_t *seed);

/* 2n Gaussian values, each with the parity of its entry in t. Returns their squared norm. */
int32_t hawk_sample(const hawk_parameters *set, int16_t *d, const int16_t *t, const uint8_t *input,
                    size_t input_len);

#endif
