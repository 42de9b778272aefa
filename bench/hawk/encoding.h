/* HAWK's byte formats. Bits fill each byte from its least significant end. */
#ifndef HAWK_ENCODING_H
#define HAWK_ENCODING_H

#include "hawk.h"

/* A polynomial mod 2, as n / 8 bytes. */
void hawk_pack_parities(uint8_t *out, const int32_t *a, size_t n);
void hawk_unpack_parities(int16_t *out, const uint8_t *in, size_t n);

/* Each returns false if a value is out of range or the bits do not fit. */
bool hawk_encode_public_key(const hawk_parameters *set, uint8_t *out, const int32_t *q00,
                            const int32_t *q01);
bool hawk_encode_signature(const hawk_parameters *set, uint8_t *out, const uint8_t *salt,
                           const int32_t *s1);

/* Each reads the set's length, and returns false unless the encoding is canonical. */
bool hawk_decode_public_key(const hawk_parameters *set, int32_t *q00, int32_t *q01,
                            const uint8_t *in);
bool hawk_decode_signature(const hawk_parameters *set, int32_t *s1, const uint8_t *in);

/* 1 or -1, as the first coefficient that is not zero; 0 if there is none. */
static inline int32_t hawk_leading_sign(const int32_t *a, size_t n) {
    for (size_t i = 0; i < n; i++) {
        if (a[i] != 0) {
            return a[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

#endif
