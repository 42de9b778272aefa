#ifndef TESTS_KEYGEN_FINGERPRINT_H
#define TESTS_KEYGEN_FINGERPRINT_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. */
static inline uint64_t fingerprint(const int8_t *bytes, size_t len) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < len; i++) {
        hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001B3;
    }
    return hash;
}

#endif
