/* A checksum against damage, and not against an attacker who can write the memory. It changes with
 * any change within one 64-bit word, or of two bits anywhere but a word's top few. */
#ifndef TERCEL_BASE_CHECKSUM_H
#define TERCEL_BASE_CHECKSUM_H

#include "base/bytes.h"
#include "base/check.h"
#include "base/secret.h"

/* Fletcher's two sums, mod 2^64. They are as secret as the data. */
typedef struct {
    uint64_t words, running;
} tercel_checksum;

/* Goes on over `len` bytes, a multiple of 8. The barrier keeps them out of vector registers. */
static inline void extend_checksum(tercel_checksum *sum, const void *data, size_t len) {
    TERCEL_ASSERT(len % 8 == 0);
    uint64_t words = sum->words, running = sum->running;
    for (size_t i = 0; i < len; i += 8) {
        uint64_t word;
        COPY_FIXED(&word, (const uint8_t *)data + i, sizeof word);
        words = hide64(words + word);
        running += words;
    }
    *sum = (tercel_checksum){words, running};
}

static inline tercel_checksum checksum_of(const void *data, size_t len) {
    tercel_checksum sum = {0, 0};
    extend_checksum(&sum, data, len);
    return sum;
}

/* Whether a constant table, as it is in memory and not as compiled, has this checksum. In
 * words + 2 running, each word has an odd weight, so any change to one shows. */
OUT_OF_LINE bool table_has_sum(const void *table, size_t len, uint64_t sum) {
    const void *volatile in_memory = table;
    const tercel_checksum found = checksum_of(in_memory, len);
    return found.words + 2 * found.running == sum;
}

static inline bool checksums_equal(tercel_checksum a, tercel_checksum b) {
    const uint64_t difference = (a.words ^ b.words) | (a.running ^ b.running);
    /* Public: they are equal unless something was damaged or replaced, which the caller is told. */
    return declassify_is_zero((uint32_t)(difference | difference >> 32));
}

#endif
