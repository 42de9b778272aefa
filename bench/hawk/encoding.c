#include "encoding.h"

#include "base/bytes.h"

/* Bit i is bit i mod 64 of word i / 64. Everything from `end` on is zero. */
typedef struct {
    size_t position, end;
    uint64_t words[HAWK_MAX_PUBLIC_KEY_BYTES / 8 + 2];
} bit_string;

static void start(bit_string *bits, const uint8_t *in, size_t len) {
    bits->position = 0;
    bits->end = 8 * len;
    memset(bits->words, 0, (len / 8 + 2) * sizeof(uint64_t));
    if (in != NULL) {
        memcpy(bits->words, in, len);
        for (size_t i = 0; i <= len / 8; i++) {
            bits->words[i] = load_le64((const uint8_t *)&bits->words[i]);
        }
    }
}

static void finish(bit_string *bits, uint8_t *out) {
    for (size_t i = 0; i <= bits->end / 64; i++) {
        store_le64((uint8_t *)&bits->words[i], bits->words[i]);
    }
    memcpy(out, bits->words, bits->end / 8);
}

static void put(bit_string *bits, size_t place, uint64_t value) {
    bits->words[place / 64] |= value << place % 64;
    bits->words[place / 64 + 1] |= value >> 1 >> (63 - place % 64);
}

/* The 64 bits from that place on. */
static uint64_t peek(const bit_string *bits, size_t place) {
    const uint64_t *word = &bits->words[place / 64];
    return word[0] >> place % 64 | word[1] << 1 << (63 - place % 64);
}

static uint32_t low_bits(uint64_t value, size_t count) {
    return (uint32_t)(value & ((UINT64_C(1) << count) - 1));
}

static bool rest_is_zero(const bit_string *bits) {
    uint64_t seen = 0;
    for (size_t place = bits->position; place < bits->end; place += 64) {
        seen |= peek(bits, place);
    }
    return seen == 0;
}

/* Three runs over the whole list: the signs, the low bits, and the high bits in unary. A negative
 * a is written as -a - 1. */
static bool write_rice(bit_string *bits, const int32_t *a, size_t count, hawk_rice code) {
    const size_t signs = bits->position, lows = signs + count;
    size_t place = lows + count * code.low;
    for (size_t i = 0; i < count; i++) {
        const uint32_t negative = a[i] < 0, size = (uint32_t)a[i] ^ (0 - negative);
        place += size >> code.low;
        if (size >> code.high != 0 || place >= bits->end) {
            return false;
        }
        put(bits, signs + i, negative);
        put(bits, lows + i * code.low, low_bits(size, code.low));
        put(bits, place++, 1);
    }
    bits->position = place;
    return true;
}

static bool read_rice(bit_string *bits, int32_t *a, size_t count, hawk_rice code) {
    const size_t signs = bits->position, lows = signs + count;
    size_t place = lows + count * code.low, window_start = place;
    if (place >= bits->end) {
        return false;
    }
    uint64_t window = peek(bits, place); /* the ones that are not yet used */
    for (size_t i = 0; i < count; i++) {
        while (window == 0) {
            window_start += 64;
            if (window_start >= bits->end) {
                return false;
            }
            window = peek(bits, window_start);
        }
        const size_t zeros = window_start + (size_t)__builtin_ctzll(window) - place;
        if (zeros >> (code.high - code.low) != 0) {
            return false;
        }
        window &= window - 1;
        place += zeros + 1;
        const uint32_t low = low_bits(peek(bits, lows + i * code.low), code.low);
        a[i] = (int32_t)(zeros << code.low | low) ^ -(int32_t)(peek(bits, signs + i) & 1);
    }
    bits->position = place;
    return true;
}

void hawk_pack_parities(uint8_t *out, const int32_t *a, size_t n) {
    memset(out, 0, n / 8);
    for (size_t i = 0; i < n; i++) {
        out[i / 8] |= (uint8_t)((a[i] & 1) << i % 8);
    }
}

void hawk_unpack_parities(int16_t *out, const uint8_t *in, size_t n) {
    for (size_t i = 0; i < n / 8; i++) {
        const uint8_t byte = in[i];
        for (size_t bit = 0; bit < 8; bit++) {
            out[8 * i + bit] = (int16_t)((byte & 1 << bit) != 0);
        }
    }
}

/* q00 is self-adjoint, so half of it is written. Its constant term has 16 bits: the Rice code takes
 * the top ones, and the rest follow the code. */
static unsigned spilled_bits(const hawk_parameters *set) { return 16 - set->q00.high; }

bool hawk_encode_public_key(const hawk_parameters *set, uint8_t *out, const int32_t *q00,
                            const int32_t *q01) {
    int32_t half[HAWK_MAX_N / 2];
    memcpy(half, q00, set->n / 2 * sizeof(int32_t));
    half[0] = q00[0] >> spilled_bits(set);

    bit_string bits;
    start(&bits, NULL, set->public_key_len);
    if (!write_rice(&bits, half, set->n / 2, set->q00)) {
        return false;
    }
    put(&bits, bits.position, low_bits((uint32_t)q00[0], spilled_bits(set)));
    bits.position = ROUND_UP(bits.position + spilled_bits(set), 8);
    if (!write_rice(&bits, q01, set->n, set->q01)) {
        return false;
    }
    finish(&bits, out);
    return true;
}

bool hawk_decode_public_key(const hawk_parameters *set, int32_t *q00, int32_t *q01,
                            const uint8_t *in) {
    bit_string bits;
    start(&bits, in, set->public_key_len);
    if (!read_rice(&bits, q00, set->n / 2, set->q00)) {
        return false;
    }
    const size_t with_fill = ROUND_UP(bits.position + spilled_bits(set), 8) - bits.position;
    const uint32_t spilled = low_bits(peek(&bits, bits.position), with_fill);
    bits.position += with_fill;
    q00[0] = q00[0] * (1 << spilled_bits(set)) + (int32_t)spilled;
    q00[set->n / 2] = 0;
    for (size_t i = 1; i < set->n / 2; i++) {
        q00[set->n - i] = -q00[i];
    }
    return spilled >> spilled_bits(set) == 0 && read_rice(&bits, q01, set->n, set->q01) &&
           rest_is_zero(&bits);
}

bool hawk_encode_signature(const hawk_parameters *set, uint8_t *out, const uint8_t *salt,
                           const int32_t *s1) {
    bit_string bits;
    start(&bits, NULL, set->signature_len - set->seed_len);
    if (!write_rice(&bits, s1, set->n, set->s1)) {
        return false;
    }
    memcpy(out, salt, set->seed_len);
    finish(&bits, out + set->seed_len);
    return true;
}

bool hawk_decode_signature(const hawk_parameters *set, int32_t *s1, const uint8_t *in) {
    bit_string bits;
    start(&bits, in + set->seed_len, set->signature_len - set->seed_len);
    return read_rice(&bits, s1, set->n, set->s1) && rest_is_zero(&bits);
}
