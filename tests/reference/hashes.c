/* SHAKE256 (FIPS 202), and ChaCha20 (RFC 8439) in Falcon's layout. */
#include <string.h>

#include "reference.h"

enum { RATE = 136 };

static uint64_t rotate64(uint64_t a, unsigned count) {
    return a << count % 64 | a >> (64 - count % 64) % 64;
}

void ref_keccak(uint64_t words[25]) {
    unsigned lfsr = 1;
    for (int round = 0; round < 24; round++) {
        uint64_t parity[5] = {0}, moved[25];
        for (int i = 0; i < 25; i++) { /* theta */
            parity[i % 5] ^= words[i];
        }
        for (int i = 0; i < 25; i++) {
            words[i] ^= parity[(i + 4) % 5] ^ rotate64(parity[(i + 1) % 5], 1);
        }
        moved[0] = words[0];
        for (unsigned t = 0, x = 1, y = 0; t < 24; t++) { /* rho and pi */
            const unsigned next_y = (2 * x + 3 * y) % 5;
            moved[y + 5 * next_y] = rotate64(words[x + 5 * y], (t + 1) * (t + 2) / 2);
            x = y;
            y = next_y;
        }
        for (int i = 0; i < 25; i++) { /* chi */
            words[i] =
                moved[i] ^ (~moved[i / 5 * 5 + (i + 1) % 5] & moved[i / 5 * 5 + (i + 2) % 5]);
        }
        for (int j = 0; j < 7; j++) { /* iota */
            words[0] ^= (uint64_t)(lfsr & 1) << ((1 << j) - 1);
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171;
        }
    }
}

static void xor_byte(ref_shake *sponge, size_t at, uint8_t byte) {
    sponge->words[at / 8] ^= (uint64_t)byte << at % 8 * 8;
}

void ref_absorb(ref_shake *sponge, const void *data, size_t len) {
    for (size_t i = 0; i < len; i++) {
        xor_byte(sponge, sponge->position++, ((const uint8_t *)data)[i]);
        if (sponge->position == RATE) {
            ref_keccak(sponge->words);
            sponge->position = 0;
        }
    }
}

void ref_squeeze(ref_shake *sponge, uint8_t *out, size_t len) {
    if (!sponge->squeezing) {
        xor_byte(sponge, sponge->position, 0x1F);
        xor_byte(sponge, RATE - 1, 0x80);
        sponge->position = RATE;
        sponge->squeezing = true;
    }
    for (size_t i = 0; i < len; i++, sponge->position++) {
        if (sponge->position == RATE) {
            ref_keccak(sponge->words);
            sponge->position = 0;
        }
        out[i] = (uint8_t)(sponge->words[sponge->position / 8] >> sponge->position % 8 * 8);
    }
}

static void mix(uint32_t *sum, uint32_t addend, uint32_t *rotated, unsigned count) {
    *sum += addend;
    *rotated = (*rotated ^ *sum) << count | (*rotated ^ *sum) >> (32 - count);
}

void ref_chacha_buffer(uint8_t out[512], uint8_t key[56]) {
    for (size_t block = 0; block < 8; block++) {
        uint32_t start[16] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574}, x[16];
        for (size_t i = 0; i < 56; i++) { /* the counter masks the last two words */
            start[4 + (i < 48 ? i : i - 8) / 4] ^= (uint32_t)key[i] << i % 4 * 8;
        }
        memcpy(x, start, sizeof x);
        for (size_t quarter = 0; quarter < 80; quarter++) {
            const size_t a = quarter % 4, slant = quarter / 4 % 2;
            const size_t b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4,
                         d = 12 + (a + 3 * slant) % 4;
            mix(&x[a], x[b], &x[d], 16);
            mix(&x[c], x[d], &x[b], 12);
            mix(&x[a], x[b], &x[d], 8);
            mix(&x[c], x[d], &x[b], 7);
        }
        for (size_t i = 0; i < 64; i++) {
            out[i / 4 * 32 + 4 * block + i % 4] = (uint8_t)((x[i / 4] + start[i / 4]) >> i % 4 * 8);
        }
        for (size_t i = 48; i < 56 && ++key[i] == 0; i++) {
        }
    }
}
