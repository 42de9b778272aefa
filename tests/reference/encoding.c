/* Bit fields, Compress and Decompress. Falcon fills bytes and fields from the top, and FN-DSA from
 * the bottom. */
#include <stdlib.h>

#include "reference.h"

/* Ors `bit` into the next place, and returns what is there. */
static unsigned next_bit(ref_bits *bits, unsigned bit) {
    if (bits->bit / 8 >= bits->len) {
        bits->overrun = true;
        return 1;
    }
    uint8_t *byte = &bits->bytes[bits->bit / 8];
    const size_t shift = bits->lsb_first ? bits->bit % 8 : 7 - bits->bit % 8;
    bits->bit++;
    if (bit != 0) {
        *byte |= (uint8_t)(1 << shift);
    }
    return *byte >> shift & 1;
}

static uint32_t next_field(ref_bits *bits, uint32_t value, unsigned width) {
    uint32_t found = 0;
    for (unsigned i = 0; i < width; i++) {
        const unsigned place = bits->lsb_first ? i : width - 1 - i;
        found |= next_bit(bits, value >> place & 1) << place;
    }
    return found;
}

void ref_write_fields(ref_bits *out, const int32_t *values, size_t n, unsigned width) {
    for (size_t i = 0; i < n; i++) {
        next_field(out, (uint32_t)values[i], width);
    }
}

bool ref_read_fields(ref_bits *in, int32_t *values, size_t n, unsigned width, bool is_signed) {
    const int32_t half = 1 << width >> 1;
    for (size_t i = 0; i < n; i++) {
        const int32_t value = (int32_t)next_field(in, 0, width);
        if (is_signed ? value == half : value >= REF_Q) {
            return false;
        }
        values[i] = is_signed && value > half ? value - 2 * half : value;
    }
    return !in->overrun;
}

/* A sign, the low 7 bits, a zero for each 128, and a one. */
bool ref_compress(ref_bits *out, const int32_t *s2, size_t n) {
    for (size_t i = 0; i < n; i++) {
        next_bit(out, s2[i] < 0);
        next_field(out, (uint32_t)abs(s2[i]), 7);
        next_field(out, 0, (unsigned)abs(s2[i]) / 128);
        next_bit(out, 1);
    }
    return !out->overrun;
}

/* Goes on to the end of the last byte, whose spare bits must be zero. */
bool ref_decompress(ref_bits *in, int32_t *s2, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const unsigned negative = next_bit(in, 0);
        int32_t size = (int32_t)next_field(in, 0, 7);
        while (size < 2048 && next_bit(in, 0) == 0) {
            size += 128;
        }
        if (size >= 2048 || (negative && size == 0)) {
            return false;
        }
        s2[i] = negative ? -size : size;
    }
    return next_field(in, 0, (unsigned)(0 - in->bit) % 8) == 0 && !in->overrun;
}
