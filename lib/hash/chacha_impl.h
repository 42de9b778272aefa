/* Falcon's ChaCha20 generator, one block per lane. A buffer interleaves eight blocks word by word,
 * which is how the lanes already hold them. */
#ifndef TERCEL_HASH_CHACHA_IMPL_H
#define TERCEL_HASH_CHACHA_IMPL_H

#include "arch/contract.h"

#define CHACHA_BUFFERS (VW_LANES > 8 ? 2 : 1)
#ifdef USES_CHACHA_TWICE
#define CHACHA_STATES 2
#define CHACHA_TWICE chacha_twice
#else
#define CHACHA_STATES 1
#define CHACHA_TWICE NULL
#endif

#ifndef OWN_chacha

FORCE_INLINE void chacha_quarter_round(vw *a, vw *b, vw *c, vw *d) {
    *a += *b;
    *d = vw_rotl(*d ^ *a, 16);
    *c += *d;
    *b = vw_rotl(*b ^ *c, 12);
    *a += *b;
    *d = vw_rotl(*d ^ *a, 8);
    *c += *d;
    *b = vw_rotl(*b ^ *c, 7);
}

FORCE_INLINE void chacha_store(uint8_t *out, vw words) {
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

/* Computes `states` vectors of blocks, from the one numbered `block` after the key's counter. The
 * key is twelve words and that 64-bit counter, all secret. */
FORCE_INLINE void chacha_blocks(uint8_t *const out[], size_t states, const uint8_t *key,
                                uint64_t counter, size_t block) {
    static const uint32_t constants[4] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574};
    static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vw start[CHACHA_STATES][16], x[CHACHA_STATES][16];
    UNROLL
    for (size_t s = 0; s < states; s++, counter += VW_LANES) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            start[s][i] = vw_splat(i < 4 ? constants[i] : load_le32(key + 4 * (i - 4)));
        }
        vw low = vw_load(lane_numbers + block) + (uint32_t)counter;
        vw carry = (~low & (uint32_t)counter) >> 31;
        start[s][14] ^= low;
        start[s][15] ^= carry + (uint32_t)(counter >> 32);
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            x[s][i] = start[s][i];
        }
    }
    for (unsigned round = 0; round < 20; round += 2) {
        UNROLL
        for (size_t step = 0; step < 8 * states; step++) {
            const size_t i = step / states % 4, slant = step / states / 4;
            vw *v = x[step % states];
            chacha_quarter_round(&v[i], &v[4 + (i + slant) % 4], &v[8 + (i + 2 * slant) % 4],
                                 &v[12 + (i + 3 * slant) % 4]);
        }
    }
    UNROLL
    for (size_t s = 0; s < states; s++) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            chacha_store(out[s] + 32 * i + 4 * block, x[s][i] + start[s][i]);
        }
    }
}

KERNEL void chacha(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]) {
    const uint64_t counter = load_le64(key + 48);
    const size_t blocks = (size_t)8 * CHACHA_BUFFERS;
    for (size_t block = 0; block < blocks; block += VW_LANES) {
        chacha_blocks(&out, 1, key, counter, block);
    }
    store_le64(key + 48, counter + blocks);
}

#endif

/* One state has four chains, which leave half the units idle where an operation takes two cycles.
 */
#ifdef USES_CHACHA_TWICE
static void chacha_twice(uint8_t *first, uint8_t *second, uint8_t key[CHACHA_KEY_BYTES]) {
    _Static_assert(VW_LANES == 8 * CHACHA_BUFFERS, "a state fills a call's buffers");
    const uint64_t counter = load_le64(key + 48);
    chacha_blocks((uint8_t *const[]){first, second}, 2, key, counter, 0);
    store_le64(key + 48, counter + (size_t)2 * VW_LANES);
}
#endif

#endif
