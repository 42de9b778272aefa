/* Decompress, a vector of bytes at a time; the avx512 back end shares it. All is public. */
#ifndef TERCEL_ARCH_AVX2_DECODER_IMPL_H
#define TERCEL_ARCH_AVX2_DECODER_IMPL_H

#include "arch/contract.h"

/* A coefficient takes 9 to 24 bits, so at most one ends in any byte. Which bit ends it follows from
 * how many head bits spill over from the byte before: a machine with nine states, one shift a byte.
 * Once each byte has its state, vectors find the heads. */
#define DECODER_CHUNK 256

/* For a multiple of 16 bytes. Returns the last state. */
FORCE_INLINE uint64_t trace_states(uint8_t *states, uint64_t state, const uint8_t *in, size_t len,
                                   tercel_bit_order order) {
    const uint64_t *transitions = tercel_decoder_transitions + (order == MSB_FIRST ? 0 : 256);
    for (const uint8_t *end = in + len; in != end; in += 16, states += 16) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            state = transitions[in[i]] >> (state & 63);
            states[i] = (uint8_t)state;
            __asm__("" : "+m"(states[i])); /* or GCC packs them into a vector, which is slower */
        }
    }
    return state;
}

/* Writes 256 (position mod 256) + head for each head that starts in VS_LANES bytes, and returns the
 * end. It reads 8 bytes more, and writes VS_LANES values. `bit` is the position of each byte. */
FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  vs_unsigned bit, tercel_bit_order order);

/* A run reaches from one head to the next. Returns the bits of all n coefficients, with each run
 * taken mod 256, or 0 if one is then beyond every limit. */
FORCE_INLINE size_t join_runs(int16_t *out, const uint16_t *heads, size_t n) {
    vs_unsigned sums = {0}, seen = {0};
    for (size_t i = 0; i < n; i += VS_LANES) {
        const vs_unsigned head = (vs_unsigned)vs_load((const int16_t *)heads + i);
        const vs_unsigned next = (vs_unsigned)vs_load((const int16_t *)heads + i + 1);
        const vs_unsigned joined = (next & 0xFF00) - (9 << 8) - (head & 0xFF00) + (head & 0xFF);
        sums += joined >> 8;
        seen |= joined;
        vs_store(out + i, (vs)joined);
    }
    uint16_t runs = 0;
    for (size_t i = 0; i < VS_LANES; i++) {
        runs += sums[i];
    }
    return vs_any_negative(seen >= 16 << 8) ? 0 : 9 * n + runs;
}

#define BIT_OF_BYTE(i, unused) (8 * (i))

FORCE_INLINE size_t read_heads_and_runs(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                        tercel_bit_order order) {
    uint16_t heads[1 + 1024 + VS_LANES], *end = heads + 1;
    uint8_t states[DECODER_CHUNK];
    uint8_t tail[DECODER_CHUNK + 8 + VS_LANES + 8]; /* under 8 bytes past a chunk, and the zeros */
    uint64_t state = (uint64_t)8 * DECODER_STATE_BITS;
    vs_unsigned bit = (vs_unsigned){EACH_VS_LANE(BIT_OF_BYTE, 0)};
    TERCEL_ASSERT(n <= 1024);
    len = min_size(len, 3 * n);
    heads[0] = len > 0 ? in[0] : 0;
    for (size_t first = 0; first < len; first += DECODER_CHUNK) {
        const size_t count = min_size(ROUND_UP(len - first, VS_LANES), DECODER_CHUNK);
        const uint8_t *chunk = in + first;
        if (len - first < count + 8) { /* zeros end no coefficient */
            memcpy(tail, chunk, len - first);
            memset(tail + (len - first), 0, VS_LANES + 8);
            chunk = tail;
        }
        state = trace_states(states, state, chunk, count, order);
        for (size_t i = 0; i < count; i += VS_LANES, bit += 8 * VS_LANES) {
            end = find_heads(end, states + i, chunk + i, bit, order);
            if (end > heads + n) {
                /* The last coefficient ends in these bytes: so must the sum, or a run is 256 or
                 * more. */
                const size_t bits = join_runs(out, heads, n);
                return bits > 8 * (first + i) ? bits : 0;
            }
        }
    }
    return 0;
}

#endif
