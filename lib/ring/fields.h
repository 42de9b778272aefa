/* Arrays of fixed-width bit fields, in constant time. Counts are multiples of eight. */
#ifndef TERCEL_RING_FIELDS_H
#define TERCEL_RING_FIELDS_H

#include "base/bytes.h"
#include "arch/backend.h"

/* A group is as many fields as make whole bytes within 64 bits. */
FORCE_INLINE size_t fields_per_group(unsigned width) { return width > 8 ? 4 : 8; }

/* The group that starts at `in`, with its first field at the end that the order reads first. */
FORCE_INLINE uint64_t load_group(const uint8_t *in, const uint8_t *end, tercel_bit_order order) {
    uint64_t group = end - in >= 8 ? load_le64(in) : load_le64(end - 8) >> 8 * (8 - (end - in));
    return order == MSB_FIRST ? reverse_bytes(group) : group;
}

/* Field i of a group, in the top bits of a word. */
FORCE_INLINE uint64_t field_at_top(uint64_t group, size_t i, unsigned width,
                                   tercel_bit_order order) {
    return group << (order == MSB_FIRST ? i * width : 64 - (i + 1) * width);
}

/* Reads signed fields of up to 12 bits into an array of int8_t, or of int16_t above 8. Returns
 * nonzero if one is -2^(width - 1), which is invalid. */
/*@ wp:
    requires never_called: \false;
    assigns \nothing; */
FORCE_INLINE uint32_t unpack_signed(void *out, const uint8_t *in, size_t n, unsigned width,
                                    tercel_bit_order order) {
    const uint8_t *end = in + n * width / 8;
    const size_t count = fields_per_group(width);
    int32_t lowest = 0;
    /*@ eva: loop unroll 256; */
    for (size_t i = 0; i < n; i += count, in += count * width / 8) {
        uint64_t group = load_group(in, end, order);
        UNROLL
        /*@ eva: loop unroll 8; */
        for (size_t k = 0; k < count; k++) {
            int32_t value =
                (int32_t)((int64_t)field_at_top(group, k, width, order) >> (64 - width));
            lowest |= value + (1 << (width - 1)) - 1;
            if (width <= 8) {
                ((int8_t *)out)[i + k] = (int8_t)value;
            } else {
                ((int16_t *)out)[i + k] = (int16_t)value;
            }
        }
    }
    return (uint32_t)lowest >> 31;
}

/* Writes the low `width` bits of each value of such an array. */
FORCE_INLINE void pack_fields(uint8_t *out, const void *in, size_t n, unsigned width,
                              tercel_bit_order order) {
    const size_t count = fields_per_group(width), len = count * width / 8;
    /*@ eva: loop unroll 256; */
    for (size_t i = 0; i < n; i += count, out += len) {
        uint64_t group = 0;
        UNROLL
        /*@ eva: loop unroll 8; */
        for (size_t k = 0; k < count; k++) {
            int32_t value = width <= 8 ? ((const int8_t *)in)[i + k] : ((const int16_t *)in)[i + k];
            uint64_t field = (uint32_t)value & ((1U << width) - 1);
            group |= field << (order == MSB_FIRST ? 64 - (k + 1) * width : k * width);
        }
        uint8_t bytes[8];
        store_le64(bytes, order == MSB_FIRST ? reverse_bytes(group) : group);
        COPY_FIXED(out, bytes, len);
    }
}

#endif
