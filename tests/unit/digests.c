#include "digests.h"

#include "base/bytes.h"

/* Whether (whole + fraction / 2^64)^degree <= prime, in 16-bit limbs. */
static bool power_at_most(unsigned whole, uint64_t fraction, unsigned degree, unsigned prime) {
    uint64_t power[16] = {1};
    for (unsigned d = 0; d < degree; d++) {
        uint64_t product[21] = {0};
        for (size_t i = 0; i < 16; i++) {
            for (size_t k = 0; k < 5; k++) {
                product[i + k] += power[i] * (k == 4 ? whole : fraction >> 16 * k & 0xFFFF);
            }
            power[i] = product[i] & 0xFFFF;
            product[i + 1] += product[i] >> 16;
        }
    }
    return power[(size_t)4 * degree] < prime;
}

/* SHA-2's constants are the fractional parts of roots of primes. */
static uint64_t root_fraction(unsigned prime, unsigned degree) {
    unsigned whole = 1;
    uint64_t fraction = 0;
    while (power_at_most(whole + 1, 0, degree, prime)) {
        whole++;
    }
    for (uint64_t bit = (uint64_t)1 << 63; bit != 0; bit >>= 1) {
        fraction |= power_at_most(whole, fraction | bit, degree, prime) ? bit : 0;
    }
    return fraction;
}

static uint64_t square_roots[16], cube_roots[80];

static void make_sha2_constants(void) {
    for (unsigned count = 0, prime = 2; cube_roots[79] == 0; prime++) {
        unsigned divisor = 2;
        while (prime % divisor != 0) {
            divisor++;
        }
        if (divisor == prime) {
            if (count < 16) {
                square_roots[count] = root_fraction(prime, 2);
            }
            cube_roots[count++] = root_fraction(prime, 3);
        }
    }
}

/* Two rotations to the right, and a third rotation or shift. */
static uint64_t mix(uint64_t x, unsigned bits, const uint8_t by[3], bool shift) {
    uint64_t sum = 0;
    x &= UINT64_MAX >> (64 - bits);
    for (size_t i = 0; i < 3; i++) {
        sum ^= x >> by[i] | (shift && i == 2 ? 0 : x << (bits - by[i]));
    }
    return sum;
}

/* SHA-256 with 32-bit words, SHA-512 with 64. Bits above a word's width are ignored. */
static void sha2(uint64_t state[8], unsigned bits, const uint8_t *data, size_t len) {
    static const uint8_t amounts[2][4][3] = {{{7, 18, 3}, {17, 19, 10}, {2, 13, 22}, {6, 11, 25}},
                                             {{1, 8, 7}, {19, 61, 6}, {28, 34, 39}, {14, 18, 41}}};
    const uint8_t (*by)[3] = amounts[bits == 64];
    const size_t block = (size_t)2 * bits, padded = ROUND_UP(len + 1 + bits / 4, block);
    for (size_t at = 0; at < padded;) {
        uint64_t w[80] = {0}, v[8];
        for (size_t i = 0; i < block; i++, at++) {
            uint8_t tail =
                padded - at > 8 ? 0 : (uint8_t)((uint64_t)len * 8 >> 8 * (padded - at - 1));
            w[i * 8 / bits] = w[i * 8 / bits] << 8 | (at < len    ? data[at]
                                                      : at == len ? 0x80
                                                                  : tail);
        }
        memcpy(v, state, sizeof v);
        for (size_t t = 0; t < (bits == 64 ? 80U : 64U); t++) {
            if (t >= 16) {
                w[t] = w[t - 16] + mix(w[t - 15], bits, by[0], true) + w[t - 7] +
                       mix(w[t - 2], bits, by[1], true);
            }
            uint64_t first = v[7] + mix(v[4], bits, by[3], false) +
                             ((v[4] & v[5]) | (~v[4] & v[6])) + (cube_roots[t] >> (64 - bits)) +
                             w[t];
            uint64_t second =
                mix(v[0], bits, by[2], false) + ((v[0] & v[1]) | (v[2] & (v[0] | v[1])));
            memmove(v + 1, v, 7 * sizeof *v);
            v[4] += first;
            v[0] = first + second;
        }
        for (size_t i = 0; i < 8; i++) {
            state[i] += v[i];
        }
    }
}

static size_t sha2_digest(uint8_t *out, tercel_input kind, const uint8_t *data, size_t len) {
    const unsigned bits = kind == TERCEL_INPUT_SHA_256 ? 32 : 64;
    const size_t size = kind == TERCEL_INPUT_SHA_512 ? 64 : kind == TERCEL_INPUT_SHA_384 ? 48 : 32;
    uint64_t state[8];
    make_sha2_constants();
    for (size_t i = 0; i < 8; i++) {
        state[i] = square_roots[i + (kind == TERCEL_INPUT_SHA_384 ? 8 : 0)] >> (64 - bits);
        state[i] ^= kind == TERCEL_INPUT_SHA_512_256 ? 0xA5A5A5A5A5A5A5A5U : 0;
    }
    if (kind == TERCEL_INPUT_SHA_512_256) {
        sha2(state, bits, (const uint8_t *)"SHA-512/256", 11);
    }
    sha2(state, bits, data, len);
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(state[i * 8 / bits] >> (bits - 8 - i * 8 % bits));
    }
    return size;
}

static size_t keccak_digest(uint8_t *out, size_t size, size_t rate, uint8_t suffix,
                            const uint8_t *data, size_t len) {
    uint64_t state[25] = {0};
    for (size_t i = 0, padded = ROUND_UP(len + 1, rate); i < padded; i++) {
        uint64_t byte = (i < len ? data[i] : i == len ? suffix : 0) | (i == padded - 1 ? 0x80 : 0);
        state[i % rate / 8] ^= byte << i % 8 * 8;
        if (i % rate == rate - 1) {
            tercel_backend_in_use()->keccak(state);
        }
    }
    for (size_t i = 0; i < size; i += 8) {
        store_le64(out + i, state[i / 8]);
    }
    return size;
}

size_t digest_of(uint8_t out[64], tercel_input kind, const uint8_t *data, size_t len) {
    switch (kind) {
    case TERCEL_INPUT_SHA3_256: return keccak_digest(out, 32, 136, 0x06, data, len);
    case TERCEL_INPUT_SHA3_384: return keccak_digest(out, 48, 104, 0x06, data, len);
    case TERCEL_INPUT_SHA3_512: return keccak_digest(out, 64, 72, 0x06, data, len);
    case TERCEL_INPUT_SHAKE128: return keccak_digest(out, 32, 168, 0x1F, data, len);
    case TERCEL_INPUT_SHAKE256: return keccak_digest(out, 64, 136, 0x1F, data, len);
    default: return sha2_digest(out, kind, data, len);
    }
}

bool sha256_is(const void *data, size_t len, const char *hex) {
    uint8_t digest[64];
    char text[65];
    digest_of(digest, TERCEL_INPUT_SHA_256, data, len);
    for (size_t i = 0; i < 32; i++) {
        (void)snprintf(text + 2 * i, 3, "%02x", digest[i]);
    }
    if (strcmp(text, hex) != 0) {
        printf("    the digest is %s\n", text);
    }
    return strcmp(text, hex) == 0;
}

static uint8_t times_x(uint8_t a) { return (uint8_t)(a << 1 ^ (a >> 7) * 0x1B); }

/* The inverse in GF(256), by walking the powers of the generator x + 1, then the affine map. */
static uint8_t substitute(uint8_t a) {
    static uint8_t box[256];
    if (box[0] == 0) {
        uint8_t powers[255] = {1};
        for (size_t i = 1; i < 255; i++) {
            powers[i] = powers[i - 1] ^ times_x(powers[i - 1]);
        }
        for (size_t i = 0; i < 255; i++) {
            unsigned b = powers[(255 - i) % 255], spread = b ^ b << 1 ^ b << 2 ^ b << 3 ^ b << 4;
            box[powers[i]] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
        }
        box[0] = 0x63;
    }
    return box[a];
}

static void expand_aes_key(uint8_t schedule[240], const uint8_t key[32]) {
    memcpy(schedule, key, 32);
    for (size_t i = 32; i < 240; i++) {
        const size_t word = i / 4 % 8, byte = i % 4;
        uint8_t previous = schedule[word == 0 ? i - byte - 4 + (byte + 1) % 4 : i - 4];
        previous = word % 4 == 0 ? substitute(previous) : previous;
        schedule[i] = schedule[i - 32] ^ previous ^ (uint8_t)(i % 32 == 0 ? 1 << (i / 32 - 1) : 0);
    }
}

static void aes_encrypt(uint8_t block[16], const uint8_t schedule[240]) {
    for (size_t round = 0; round <= 14; round++) {
        uint8_t shifted[16];
        for (size_t i = 0; i < 16; i++) {
            shifted[i] = round == 0 ? block[i] : substitute(block[(i + i % 4 * 4) % 16]);
        }
        for (size_t i = 0; i < 16; i++) {
            const uint8_t *column = shifted + i / 4 * 4, next = column[(i + 1) % 4];
            uint8_t mixed =
                column[0] ^ column[1] ^ column[2] ^ column[3] ^ times_x(shifted[i] ^ next);
            block[i] = shifted[i] ^ (round % 14 == 0 ? 0 : mixed) ^ schedule[16 * round + i];
        }
    }
}

static void drbg_blocks(drbg *state, uint8_t *out, size_t len) {
    uint8_t schedule[240], block[16];
    expand_aes_key(schedule, state->key_and_counter);
    for (size_t done = 0; done < len; done += 16) {
        for (size_t i = 47; i >= 32 && ++state->key_and_counter[i] == 0; i--) {
        }
        memcpy(block, state->key_and_counter + 32, 16);
        aes_encrypt(block, schedule);
        memcpy(out + done, block, min_size(16, len - done));
    }
}

static void drbg_update(drbg *state, const uint8_t data[48]) {
    uint8_t fresh[48];
    drbg_blocks(state, fresh, sizeof fresh);
    for (size_t i = 0; i < sizeof fresh; i++) {
        state->key_and_counter[i] = fresh[i] ^ data[i];
    }
}

void drbg_start(drbg *state, const uint8_t seed[48]) {
    memset(state, 0, sizeof *state);
    drbg_update(state, seed);
}

void drbg_request(drbg *state, uint8_t *out, size_t len) {
    drbg_blocks(state, out, len);
    drbg_update(state, (const uint8_t[48]){0});
}
