/* Compress(s2), for coefficients within 2047. */
#ifndef TERCEL_RING_COMPRESS_IMPL_H
#define TERCEL_RING_COMPRESS_IMPL_H

#include "arch/contract.h"

/* Constant time: an attempt that does not fit stays secret. */
static uint32_t compressed_len(const int16_t *s2, size_t n) {
    vs runs = vs_splat(0);
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs x = vs_load(s2 + i), negative = vs_shift_right(x, 15);
        runs = vs_add(runs, vs_shift_right(vs_sub(vs_xor(x, negative), negative), 7));
    }
    int16_t lanes[VS_LANES];
    vs_store(lanes, runs);
    uint32_t bits = 9 * (uint32_t)n;
    for (size_t i = 0; i < VS_LANES; i++) {
        bits += (uint16_t)lanes[i];
    }
    return (bits + 7) / 8;
}

#ifdef TERCEL_MICROCONTROLLER
#define COMPRESS_CHUNK 16
#else
#define COMPRESS_CHUNK 64
#endif

/* Up to 7 bits wait in `pending`, two coefficients add at most 48, and whole bytes leave. */
typedef struct {
    uint8_t *out;
    uint64_t pending;
    unsigned bits;
} bit_writer;

FORCE_INLINE void append_bits(bit_writer *writer, uint64_t code, unsigned len,
                              tercel_bit_order order) {
    writer->pending =
        order == MSB_FIRST ? writer->pending << len | code : writer->pending | code << writer->bits;
    writer->bits += len;
}

FORCE_INLINE void flush_bytes(bit_writer *writer, tercel_bit_order order) {
    store_le64(writer->out, order == MSB_FIRST
                                ? reverse_bytes(writer->pending << (64 - writer->bits))
                                : writer->pending);
    writer->pending >>= order == MSB_FIRST ? 0 : writer->bits & ~7U;
    writer->out += writer->bits / 8;
    writer->bits %= 8;
}

#ifdef OWN_encode_pairs /* the layer joins neighbours in its vectors */

FORCE_INLINE void compress_chunk(bit_writer *writer, const int16_t *s2, tercel_bit_order order) {
    uint64_t codes[COMPRESS_CHUNK / 2], lens[COMPRESS_CHUNK / 2];
    for (size_t i = 0; i < COMPRESS_CHUNK / 2; i += VQ_LANES) {
        encode_pairs(codes + i, lens + i, s2 + 2 * i, order);
    }
    for (size_t i = 0; i < COMPRESS_CHUNK / 2; i++) {
        append_bits(writer, codes[i], (unsigned)lens[i], order);
        flush_bytes(writer, order);
    }
}

#else

/* Each coefficient's head byte, and the length of its run of zeros. */
FORCE_INLINE void split_coefficients(int16_t *heads, int16_t *runs, const int16_t *s2,
                                     tercel_bit_order order) {
    for (size_t i = 0; i < COMPRESS_CHUNK; i += VS_LANES) {
        vs x = vs_load(s2 + i), negative = vs_shift_right(x, 15);
        vs size = vs_sub(vs_xor(x, negative), negative), low = vs_and(size, vs_splat(127));
        vs_store(heads + i, order == MSB_FIRST ? vs_or(low, vs_and(negative, vs_splat(128)))
                                               : vs_sub(vs_add(low, low), negative));
        vs_store(runs + i, vs_shift_right(size, 7));
    }
}

FORCE_INLINE void compress_chunk(bit_writer *writer, const int16_t *s2, tercel_bit_order order) {
    int16_t heads[COMPRESS_CHUNK], runs[COMPRESS_CHUNK];
    split_coefficients(heads, runs, s2, order);
    for (size_t i = 0; i < COMPRESS_CHUNK; i += 2) {
        UNROLL
        for (size_t k = i; k < i + 2; k++) {
            const uint32_t head = (uint16_t)heads[k], run = (uint16_t)runs[k];
            append_bits(writer, order == MSB_FIRST ? head << (run + 1) | 1 : head | 256U << run,
                        9 + run, order);
        }
        flush_bytes(writer, order);
    }
}

#endif

FORCE_INLINE void compress_in_order(uint8_t *out, const int16_t *s2, size_t n,
                                    tercel_bit_order order) {
    bit_writer writer = {out, 0, 0};
    for (size_t done = 0; done < n; done += COMPRESS_CHUNK) {
        compress_chunk(&writer, s2 + done, order);
    }
}

static void compress_vartime(uint8_t *out, const int16_t *s2, size_t n, tercel_bit_order order) {
#ifdef TERCEL_MICROCONTROLLER
    compress_in_order(out, s2, n, order);
#else
    if (order == MSB_FIRST) {
        compress_in_order(out, s2, n, MSB_FIRST);
    } else {
        compress_in_order(out, s2, n, LSB_FIRST);
    }
#endif
}

#endif
