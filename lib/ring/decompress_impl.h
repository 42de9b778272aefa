/* Decompress, the decoding of Compress(s2). A coefficient is a head byte (a sign and 7 low bits), a
 * run of zeros for its high bits, and a one. Signatures are public. */
#ifndef TERCEL_RING_DECOMPRESS_IMPL_H
#define TERCEL_RING_DECOMPRESS_IMPL_H

#include "arch/contract.h"

#ifndef OWN_decompress_vartime

/* Both give 63 for 0. */
#ifdef __GNUC__
/*@ wp: assigns \nothing; */
FORCE_INLINE unsigned leading_zeros(uint64_t x) { return (unsigned)__builtin_clzll(x | 1); }
/*@ wp: assigns \nothing; */
FORCE_INLINE unsigned trailing_zeros(uint64_t x) {
    return (unsigned)__builtin_ctzll(x | (uint64_t)1 << 63);
}
#else
FORCE_INLINE unsigned leading_zeros(uint64_t x) {
    return x >> 63 ? 0 : 1 + leading_zeros(x << 1 | 1);
}
FORCE_INLINE unsigned trailing_zeros(uint64_t x) { return 63 - leading_zeros(x & (0 - x)); }
#endif

/*@ wp: assigns \nothing; */
FORCE_INLINE uint64_t skip_bits(uint64_t window, unsigned count, tercel_bit_order order) {
    return order == MSB_FIRST ? window << (count & 63) : window >> (count & 63);
}

/*@ wp: assigns \nothing; */
FORCE_INLINE uint64_t window_of(uint64_t bytes, size_t bit, tercel_bit_order order) {
    return skip_bits(order == MSB_FIRST ? reverse_bytes(bytes) : bytes, bit % 8, order);
}

#define WINDOW_BITS 57 /* what eight bytes hold from any bit of the first */
#define WINDOW_COEFFICIENTS 5

/* Reads `count` coefficients from a window as head + 256 zeros, and returns their bits. From one
 * run to the next is only a bit count and a shift. */
/*@ wp:
    requires count <= 5 && \valid(out + (0 .. count - 1));
    assigns out[0 .. count - 1]; */
FORCE_INLINE unsigned read_coefficients(int16_t *out, unsigned count, uint64_t window,
                                        tercel_bit_order order) {
    unsigned used = 9 * count;
    uint64_t run = skip_bits(window, 8, order);
    UNROLL
    /*@ wp: loop assigns i, used, window, run, out[0 .. count - 1]; */
    for (unsigned i = 0; i < count; i++) {
        unsigned head = (uint8_t)(order == MSB_FIRST ? window >> 56 : window);
        unsigned zeros = order == MSB_FIRST ? leading_zeros(run) : trailing_zeros(run);
        out[i] = (int16_t)(head | zeros << 8);
        used += zeros;
        window = skip_bits(skip_bits(run, 1, order), zeros, order);
        run = skip_bits(skip_bits(run, 9, order), zeros, order);
    }
    return used;
}

/* Reads all n as head + 256 zeros, and returns their bits, or 0 if it cannot. */
/*@ wp:
    requires DECODING;
    assigns out[0 .. n - 1]; */
FORCE_INLINE size_t read_heads_and_runs(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                        tercel_bit_order order) {
    size_t bit = 0;
    /*@ eva: dynamic_split bit <= last_window; */
    /*@ wp:
        loop invariant i <= n;
        loop assigns i, bit, out[0 .. n - 1]; */
    for (size_t i = 0; i < n; i++) {
        /*@ eva: widen_hints i, 511, 1023; */
        /*@ wp:
            loop invariant i < n;
            loop assigns i, bit, out[0 .. n - 1]; */
        while (!SMALL_CODE && i + WINDOW_COEFFICIENTS < n && bit / 8 + 8 <= len) {
            uint64_t window = window_of(load_le64(in + bit / 8), bit, order);
            unsigned used = read_coefficients(out + i, WINDOW_COEFFICIENTS, window, order);
            if (UNLIKELY(used > WINDOW_BITS)) {
                break;
            }
            i += WINDOW_COEFFICIENTS;
            bit += used;
        }
        /* One coefficient, near the end or among long ones. Past the input there are zeros. */
        uint64_t bytes = 0;
        /*@ wp:
            loop invariant at <= len;
            loop assigns at, bytes; */
        for (size_t at = min_size(len, bit / 8 + 4); at > bit / 8; at--) {
            bytes = bytes << 8 | in[at - 1];
        }
        unsigned used = read_coefficients(out + i, 1, window_of(bytes, bit, order), order);
        if (used > 9 + 15) {
            return 0;
        }
        bit += used;
    }
    return bit;
}

/* Turns head + 256 zeros into values. False for minus zero, or a value beyond the limit. */
/*@ wp:
    requires \valid(values + (0 .. n - 1));
    assigns values[0 .. n - 1]; */
FORCE_INLINE bool apply_signs(int16_t *values, size_t n, int16_t limit, tercel_bit_order order) {
    vs invalid = vs_splat(0);
    /*@ wp: loop assigns i, invalid, values[0 .. n - 1]; */
    for (size_t i = 0; i < n; i += VS_LANES) {
        vs raw = vs_load(values + i), size = vs_shift_right(raw, 1);
        if (order == MSB_FIRST) {
            size = vs_xor(size, vs_and(vs_xor(size, raw), vs_splat(127)));
        }
        vs negative = vs_shift_right(vs_shift_left(raw, order == MSB_FIRST ? 8 : 15), 15);
        vs lowered = vs_add(size, negative); /* below 0 only for minus zero */
        invalid = vs_or(invalid, vs_or(lowered, vs_sub(vs_splat(limit), size)));
        vs_store(values + i, vs_xor(lowered, negative));
    }
    return vs_any_negative(invalid) == 0;
}

/*@ wp:
    requires DECODING;
    assigns out[0 .. n - 1]; */
FORCE_INLINE size_t decompress_in_order(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                        int16_t limit, tercel_bit_order order) {
    /* The last bit read is a one of the input, so used <= len. The test lets Eva see that. */
    const size_t bit = read_heads_and_runs(out, n, in, len, order), used = (bit + 7) / 8;
    if (used == 0 || used > len || (bit % 8 != 0 && window_of(in[used - 1], bit, order) != 0)) {
        return 0;
    }
    return apply_signs(out, n, limit, order) ? used : 0;
}

/*@ wp:
    requires DECODING;
    assigns out[0 .. n - 1]; */
KERNEL size_t decompress_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order) {
    return order == MSB_FIRST ? decompress_in_order(out, n, in, len, limit, MSB_FIRST)
                              : decompress_in_order(out, n, in, len, limit, LSB_FIRST);
}

#endif

#endif
