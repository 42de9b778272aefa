/* Decompress, a vector of bytes at a time. All is public.
 *
 * A coefficient takes 9 to 24 bits, so at most one ends in any byte. Which bit ends it follows from
 * how many head bits spill over from the byte before: a machine with nine states, one shift a byte.
 * Once each byte has its state, vectors find the heads, and the runs of zeros between them. */
#ifndef TERCEL_ARCH_VECTOR_DECODER_IMPL_H
#define TERCEL_ARCH_VECTOR_DECODER_IMPL_H

#include "arch/contract.h"

/* A state over 2, mod 16, tells the nine apart. This is a table by that, for a spill of 1 to 8. */
#define BY_SPILL(s1, s2, s3, s4, s5, s6, s7, s8) \
    0, 0, s6, s1, 0, s7, s2, 0, s8, s3, 0, 0, s4, 0, 0, s5

/* A back end that includes this file supplies this. For each head that starts in DECODER_STEP
 * bytes, it writes 256 head + the number of bits before it there, mod 256, and returns the end. It
 * reads one byte more, and may write DECODER_STEP values. */
FORCE_INLINE uint16_t *find_heads(uint16_t *heads, const uint8_t *states, const uint8_t *in,
                                  tercel_bit_order order);

/* Only the low six bits of a state count. */
FORCE_INLINE uint64_t trace_byte(uint8_t *out, uint64_t state, uint8_t byte,
                                 const uint64_t *transitions) {
    state = transitions[byte] >> (state & 63);
    *out = (uint8_t)state;
    __asm__("" : "+m"(*out)); /* or GCC packs them into a vector, which is slower */
    return state;
}

FORCE_INLINE uint64_t trace_step(uint8_t *states, uint64_t state, const uint8_t *in,
                                 const uint64_t *transitions) {
    UNROLL
    for (size_t i = 0; i < DECODER_STEP; i++) {
        state = trace_byte(states + i, state, in[i], transitions);
    }
    return state;
}

/* A run reaches from one head to the next. Returns the bits of all n coefficients, with each run
 * taken mod 256, or 0 for minus zero or a value beyond the limit. */
FORCE_INLINE size_t join_runs(int16_t *out, const uint16_t *heads, size_t n, int16_t limit,
                              tercel_bit_order order) {
    vs_unsigned runs = {0};
    vs invalid = vs_splat(0);
    for (size_t i = 0; i < n; i += VS_LANES) {
        const vs_unsigned head = (vs_unsigned)vs_load((const int16_t *)heads + i);
        const vs_unsigned next = (vs_unsigned)vs_load((const int16_t *)heads + i + 1);
        const vs_unsigned run = (next - head - 9) & 0xFF;
        const vs size = (vs)(run << 7 | (order == MSB_FIRST ? head >> 8 & 127 : head >> 9));
        const vs negative = (vs)(order == MSB_FIRST ? head : head << 7) >> 15;
        const vs lowered = size + negative; /* below 0 only for minus zero */
        invalid |= lowered | (limit - size);
        runs += run;
        vs_store(out + i, lowered ^ negative);
    }
    uint64_t sum = 0; /* of runs under 16, so no 16 bits of it overflow */
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        sum += ((vq)runs)[i];
    }
    return vs_any_negative(invalid) ? 0 : 9 * n + (sum * 0x0001000100010001U >> 48);
}

/* The first `traced` states are known, and the array has room for the rest. */
FORCE_INLINE size_t decode_in_order(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                    int16_t limit, uint8_t *states, size_t traced,
                                    tercel_bit_order order) {
    uint16_t heads[1 + 1024 + DECODER_STEP], *end = heads + 1;
    uint8_t tail[2 * DECODER_STEP] = {0}; /* zeros end no coefficient */
    const size_t last = (len - 1) / DECODER_STEP * DECODER_STEP;
    memcpy(tail, in + last, hide32((uint32_t)(len - last)));

    size_t next = traced / DECODER_STEP * DECODER_STEP;
    uint64_t state = next == 0 ? DECODER_FIRST_STATE : states[next - 1];
    for (; next <= last; next += DECODER_STEP) {
        state = trace_step(states + next, state, next < last ? in + next : tail,
                           decoder_transitions(order));
    }
    heads[0] = (uint16_t)(in[0] << 8);
    for (size_t at = 0; at <= last; at += DECODER_STEP) {
        end = find_heads(end, states + at, at < last ? in + at : tail, order);
        if (end > heads + n) {
            /* The last coefficient ends in these bytes: so must the sum, or a run is 256 or more.
             */
            const size_t bits = join_runs(out, heads, n, limit, order), used = (bits + 7) / 8;
            if (bits <= 8 * at) {
                return 0;
            }
            const unsigned filled = (unsigned)(8 * used - bits), byte = in[used - 1];
            const unsigned fill =
                order == MSB_FIRST ? byte & ((1U << filled) - 1) : byte >> (8 - filled);
            return fill == 0 ? used : 0;
        }
    }
    return 0;
}

KERNEL size_t decompress_traced_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                        int16_t limit, tercel_bit_order order, size_t traced) {
    uint8_t own_states[3 * 1024], *states = traced > 0 ? (uint8_t *)out : own_states;
    TERCEL_ASSERT(n <= 1024 && (traced == 0 || len <= 2 * n));
    len = min_size(len, 3 * n);
    return len == 0 ? 0
           : order == MSB_FIRST
               ? decode_in_order(out, n, in, len, limit, states, traced, MSB_FIRST)
               : decode_in_order(out, n, in, len, limit, states, traced, LSB_FIRST);
}

KERNEL size_t decompress_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order) {
    return decompress_traced_vartime(out, n, in, len, limit, order, 0);
}

#endif
