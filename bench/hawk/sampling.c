#include "sampling.h"

#include "api/dispatch.h"
#include "base/bytes.h"
#include "encoding.h"
#include "hash/shake.h"

#define STREAMS 4

void hawk_hash(uint8_t *out, size_t out_len, const uint8_t *first, size_t first_len,
               const uint8_t *second, size_t second_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    tercel_shake_absorb(backend, &sponge, first, first_len);
    tercel_shake_absorb(backend, &sponge, second, second_len);
    tercel_shake_pad(backend, &sponge);
    tercel_shake_squeeze(backend, &sponge, out, out_len);
}

void hawk_hash_to_parities(const hawk_parameters *set, int16_t *h,
                           const uint8_t digest[HAWK_DIGEST_BYTES], const uint8_t *salt) {
    uint8_t bits[HAWK_MAX_N / 4];
    hawk_hash(bits, set->n / 4, digest, HAWK_DIGEST_BYTES, salt, set->seed_len);
    hawk_unpack_parities(h, bits, 2 * set->n);
}

/* Writes `len` bytes of SHAKE256(input || j) for j = 0 to 3, one stream after another. */
static void squeeze_streams(uint8_t *out, size_t len, const uint8_t *input, size_t input_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_shake common, sponges[STREAMS];
    tercel_transfer transfers[STREAMS];
    tercel_shake_init(&common);
    tercel_shake_absorb(backend, &common, input, input_len);
    for (uint8_t j = 0; j < STREAMS; j++) {
        sponges[j] = common;
        tercel_shake_absorb(backend, &sponges[j], &j, 1);
        tercel_shake_pad(backend, &sponges[j]);
        transfers[j] = (tercel_transfer){.sponge = &sponges[j], .out = out + j * len, .len = len};
    }
    tercel_shake_transfer(backend, transfers, STREAMS);
}

static uint64_t ones_by_byte(uint64_t x) {
    x -= x >> 1 & 0x5555555555555555U;
    x = (x & 0x3333333333333333U) + (x >> 2 & 0x3333333333333333U);
    return (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FU;
}

/* The streams are interleaved by 64-bit words. A coefficient counts the ones in n / 64 bits. */
void hawk_expand(const hawk_parameters *set, int8_t *fg, const uint8_t *seed) {
    const size_t n = set->n, stream_len = n * n / 1024;
    uint8_t streams[STREAMS * HAWK_MAX_N];
    squeeze_streams(streams, stream_len, seed, set->seed_len);
    for (size_t word = 0; word < STREAMS * stream_len / 8; word++) {
        const uint64_t ones =
            ones_by_byte(load_le64(streams + word % STREAMS * stream_len + word / STREAMS * 8));
        if (n == 512) {
            for (size_t k = 0; k < 8; k++) {
                fg[8 * word + k] = (int8_t)((uint8_t)(ones >> 8 * k) - 4);
            }
        } else {
            for (size_t k = 0; k < 4; k++) {
                fg[4 * word + k] = (int8_t)((uint8_t)((ones + (ones >> 8)) >> 16 * k) - 8);
            }
        }
    }
}

/* The thresholds above the 78-bit number high 2^63 + low. Each subtraction borrows into bit 63. */
static uint64_t count_above(const hawk_threshold *table, uint64_t high, uint64_t low) {
    uint64_t count = 0;
    UNROLL
    for (size_t row = 0; row < HAWK_TABLE_ROWS; row++) {
        count += (high - table[row].high - ((low - table[row].low) >> 63)) >> 63;
    }
    return count;
}

/* The streams take turns to give four samples from five words. Each of the first four words has a
 * sample's sign and 63 low bits; the fifth has their 15 high bits. */
int32_t hawk_sample(const hawk_parameters *set, int16_t *restrict d, const int16_t *t,
                    const uint8_t *input, size_t input_len) {
    const size_t count = 2 * set->n, stream_len = 5 * set->n;
    uint8_t streams[STREAMS * 5 * HAWK_MAX_N];
    uint64_t draws[2 * HAWK_MAX_N];
    uint16_t highs[2 * HAWK_MAX_N];
    squeeze_streams(streams, stream_len, input, input_len);
    for (size_t i = 0; i < count; i += 4) {
        const uint8_t *words = streams + i / 4 % STREAMS * stream_len + i / 4 / STREAMS * 40;
        for (size_t k = 0; k < 4; k++) {
            draws[i + k] = load_le64(words + 8 * k);
            highs[i + k] = (uint16_t)(load_le64(words + 32) >> 16 * k & 0x7FFF);
        }
    }

    int32_t squared_norm = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t low = draws[i] & INT64_MAX;
        const uint64_t even = 2 * count_above(set->tails[0], highs[i], low);
        const uint64_t odd = 2 * count_above(set->tails[1], highs[i], low) + 1;
        const int32_t size = (int32_t)(t[i] & 1 ? odd : even);
        d[i] = (int16_t)(draws[i] >> 63 ? -size : size);
        squared_norm += size * size;
    }
    return squared_norm;
}
