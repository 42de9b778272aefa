/* Unaligned loads and stores in a stated byte order. */
#ifndef TERCEL_BASE_BYTES_H
#define TERCEL_BASE_BYTES_H

#include "base/config.h"

#if (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) || defined(_WIN32)
#define HOST_IS_LITTLE_ENDIAN 1
#else
#define HOST_IS_LITTLE_ENDIAN 0
#endif

/* A fixed-size copy that stays a plain move under -ffreestanding. */
#ifdef __GNUC__
#define COPY_FIXED __builtin_memcpy
#else
#define COPY_FIXED memcpy
#endif

FORCE_INLINE uint64_t reverse_bytes(uint64_t x) {
#ifdef __GNUC__
    return __builtin_bswap64(x);
#else
    x = (x & 0x00FF00FF00FF00FFU) << 8 | (x >> 8 & 0x00FF00FF00FF00FFU);
    x = (x & 0x0000FFFF0000FFFFU) << 16 | (x >> 16 & 0x0000FFFF0000FFFFU);
    return x << 32 | x >> 32;
#endif
}

FORCE_INLINE uint32_t load_le32(const uint8_t *in) {
    uint32_t x;
    COPY_FIXED(&x, in, sizeof x);
    return HOST_IS_LITTLE_ENDIAN ? x : (uint32_t)(reverse_bytes(x) >> 32);
}

FORCE_INLINE void store_le32(uint8_t *out, uint32_t x) {
    x = HOST_IS_LITTLE_ENDIAN ? x : (uint32_t)(reverse_bytes(x) >> 32);
    COPY_FIXED(out, &x, sizeof x);
}

/*@ leaf:
    requires \valid_read(in + (0 .. 7));
    assigns \nothing; */
FORCE_INLINE uint64_t load_le64(const uint8_t *in) {
    uint64_t x;
    COPY_FIXED(&x, in, sizeof x);
    return HOST_IS_LITTLE_ENDIAN ? x : reverse_bytes(x);
}

/*@ leaf:
    requires \valid(out + (0 .. 7));
    assigns out[0 .. 7]; */
FORCE_INLINE void store_le64(uint8_t *out, uint64_t x) {
    x = HOST_IS_LITTLE_ENDIAN ? x : reverse_bytes(x);
    COPY_FIXED(out, &x, sizeof x);
}

#endif
