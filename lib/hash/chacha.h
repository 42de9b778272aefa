/* Falcon's ChaCha20 generator, one block per lane. A buffer interleaves eight blocks word by word,
 * which is how the lanes already hold them. */
#ifndef TERCEL_HASH_CHACHA_H
#define TERCEL_HASH_CHACHA_H

#include "arch/contract.h"

#define CHACHA_BUFFERS (VW_LANES > 8 ? 2 : 1)

#if !REPLACED(chacha)

ALWAYS_INLINE void chacha_quarter_round(vw *a, vw *b, vw *c, vw *d) {
    *a += *b;
    *d = vw_rotl(*d ^ *a, 16);
    *c += *d;
    *b = vw_rotl(*b ^ *c, 12);
    *a += *b;
    *d = vw_rotl(*d ^ *a, 8);
    *c += *d;
    *b = vw_rotl(*b ^ *c, 7);
}

ALWAYS_INLINE void chacha_store(uint8_t *out, vw words) {
#if VW_LANES == 1
    store_le32(out, words);
#else
    UNROLL
    for (size_t i = 0; i < CHACHA_BUFFERS; i++) {
        const size_t len = sizeof words / CHACHA_BUFFERS;
        COPY_FIXED(out + i * CHACHA_BUFFER_BYTES, (const uint8_t *)&words + i * len, len);
    }
#endif
}

/* The key is twelve words and a 64-bit block counter, all secret. */
KERNEL void chacha(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]) {
    static const uint32_t constants[4] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574};
    static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint64_t counter = load_le64(key + 48);
    const size_t blocks = (size_t)8 * CHACHA_BUFFERS;
    for (size_t block = 0; block < blocks; block += VW_LANES) {
        vw start[16], x[16];
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            start[i] = vw_splat(i < 4 ? constants[i] : load_le32(key + 4 * (i - 4)));
        }
        vw low = vw_load(lane_numbers + block) + (uint32_t)counter;
        vw carry = (~low & (uint32_t)counter) >> 31;
        start[14] ^= low;
        start[15] ^= carry + (uint32_t)(counter >> 32);
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            x[i] = start[i];
        }
        for (unsigned round = 0; round < 20; round += 2) {
            UNROLL
            for (size_t i = 0; i < 4; i++) {
                chacha_quarter_round(&x[i], &x[4 + i], &x[8 + i], &x[12 + i]);
            }
            UNROLL
            for (size_t i = 0; i < 4; i++) {
                chacha_quarter_round(&x[i], &x[4 + (i + 1) % 4], &x[8 + (i + 2) % 4],
                                     &x[12 + (i + 3) % 4]);
            }
        }
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            chacha_store(out + 32 * i + 4 * block, x[i] + start[i]);
        }
    }
    store_le64(key + 48, counter + blocks);
}

#endif

#endif
