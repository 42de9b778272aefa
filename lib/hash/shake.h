/* SHAKE256, on one sponge or on several whose permutations run side by side. */
#ifndef TERCEL_HASH_SHAKE_H
#define TERCEL_HASH_SHAKE_H

#include "arch/backend.h"

/* Absorb, then pad once, then squeeze. A full block is permuted only when more is asked of it. */
typedef struct {
    uint64_t state[25];
    uint32_t position; /* bytes of the current block absorbed or squeezed */
    uint32_t unused;   /* makes whole words of it where a word is aligned to 4, as on i386 */
} tercel_shake;

void tercel_shake_init(tercel_shake *sponge);
void tercel_shake_absorb(const tercel_backend *backend, tercel_shake *sponge, const uint8_t *in,
                         size_t len);
void tercel_shake_pad(const tercel_backend *backend, tercel_shake *sponge);
void tercel_shake_squeeze(const tercel_backend *backend, tercel_shake *sponge, uint8_t *out,
                          size_t len);

/* Squeezes `len` <= 64 bytes, and starts again with them as the first input. */
void tercel_shake_restart(const tercel_backend *backend, tercel_shake *sponge, size_t len);

/* The same for up to MAX_WAYS sponges, which it pads first. */
void tercel_shake_condense(const tercel_backend *backend, tercel_shake *const sponges[],
                           size_t count, size_t len);

/* Moves each of up to MAX_WAYS sponges on to its next block. */
void tercel_shake_permute(const tercel_backend *backend, tercel_shake *const sponges[],
                          size_t count);

/* The same for an array of any length. */
void tercel_shake_permute_array(const tercel_backend *backend, tercel_shake sponges[],
                                size_t count);

/* One sponge's share of a call on several: it absorbs `in`, or else squeezes into `out`. */
typedef struct {
    tercel_shake *sponge;
    const uint8_t *in;
    uint8_t *out;
    size_t len;
} tercel_transfer;

static inline tercel_transfer absorbing(tercel_shake *sponge, const uint8_t *in, size_t len) {
    return (tercel_transfer){.sponge = sponge, .in = in, .len = len};
}

static inline tercel_transfer squeezing(tercel_shake *sponge, uint8_t *out, size_t len) {
    return (tercel_transfer){.sponge = sponge, .out = out, .len = len};
}

/* Carries out up to MAX_WAYS transfers of any lengths, and uses the array up. */
void tercel_shake_transfer(const tercel_backend *backend, tercel_transfer transfers[],
                           size_t count);

/* Pads each sponge first, and then squeezes. */
void tercel_shake_finish(const tercel_backend *backend, tercel_transfer squeezes[], size_t count);

#endif
