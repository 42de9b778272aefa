/* A back end, as the code that is compiled once sees it: constant tables of kernels. There is one
 * table for each part of the library, so that a program links only the parts that it calls. Here
 * are those of verification and of private keys; engine/engine.h and ntru/kernels.h have the rest.
 *
 * Throughout, n = 2^logn, and a kernel's time depends on no value unless its name ends in
 * `vartime`. A checked build asserts the bounds (backends/checked_impl.h). */
#ifndef TERCEL_ARCH_BACKEND_H
#define TERCEL_ARCH_BACKEND_H

#include "arch/available.h"
#include "base/checksum.h"

#define Q 12289
#define Q_HALF 6144
#define RESIDUE_BITS 14
#define UNIFORM_LIMIT (5 * Q) /* hash-to-point drops 16-bit values from here up */

/* Montgomery's R is 2^16. */
#define R_MOD_Q 4091
#define R_SQUARED_MOD_Q 10952

#define SHAKE_RATE 136

#define DRAW_BYTES 10                /* of the sampler: a base sample and its sign */
#define TRIAL_BYTES (DRAW_BYTES + 1) /* and the Bernoulli byte, unless that ties */

#define CHACHA_KEY_BYTES 56
#define CHACHA_BUFFER_BYTES 512

/* Falcon is big-endian and fills bytes from the top; FN-DSA does the opposite. */
typedef enum { MSB_FIRST, LSB_FIRST } tercel_bit_order;

typedef struct {
    uint32_t squared_norm; /* at least 2^31 stands for anything that large */
    uint32_t beyond_limit; /* nonzero if some coefficient is */
} tercel_measure;

/* A private key's four polynomials, with f G - g F = q if it is valid. */
typedef struct {
    const int8_t *f, *g, *F, *G;
} tercel_basis;

enum {
#define BACKEND(index, ...) index,
#define VARIANT(backend)
#include "arch/backends.def"
    BACKEND_COUNT
};

typedef struct tercel_fused_kernels tercel_fused_kernels; /* arch/fused.h */

typedef struct tercel_backend {
    const char *name;
    uint16_t needs; /* CPU features */
    uint16_t index; /* of its other tables */

    /* Keccak-f[1600], on one state or on 2 to keccak_ways of them at once. */
    unsigned keccak_ways;
    void (*keccak)(uint64_t state[25]);
    void (*keccak_many)(uint64_t *const states[], size_t count);

    /* That, `blocks` times. After each, SHAKE_RATE bytes of each state are squeezed into `out` or,
     * if that is NULL, absorbed from `in`. The kernel may be NULL. */
    void (*transfer_many)(uint8_t *const out[], const uint8_t *const in[], uint64_t *const states[],
                          size_t count, size_t blocks);

    /* Appends a block's 16-bit values below UNIFORM_LIMIT and counts them. It may write
     * SHAKE_RATE / 2 values whatever the count. reduce_uniform then takes them to [0, q). */
    size_t (*keep_uniform_vartime)(int16_t *out, const uint64_t *block, tercel_bit_order order);
    void (*reduce_uniform)(int16_t *values, size_t n);
    /* Keeps the first n such values among n + POINT_SLACK(n), in constant time. */
    void (*compact_point)(int16_t *values, size_t n);

    /* Reads n fields of RESIDUE_BITS, n being a multiple of 128. False if one is q or more. */
    bool (*unpack_residues)(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order);

    /* Decodes n coefficients of at most `limit` <= 2047 and returns the bytes used, with their fill
     * bits checked, or 0 if the encoding is invalid. */
    size_t (*decompress_vartime)(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order);

    /* Arithmetic mod q, for n = 512 or 1024. "Centred" is within Q_HALF. An output may be an input.
     */
    void (*ntt)(int16_t *a, unsigned logn); /* any values in, any out */
    void (*inverse_ntt)(int16_t *a,
                        unsigned logn); /* within 1.3 q, in and out; n times too large */
    /* a factor / R, centred, for a centred factor. */
    void (*ring_scale)(int16_t *out, const int16_t *a, int16_t factor, size_t n);
    /* a b / R, within 0.76 q, for centred b. */
    void (*ring_multiply)(int16_t *out, const int16_t *a, const int16_t *b, size_t n);
    /* a - b, centred, for a difference within 2.5 q. */
    void (*ring_subtract)(int16_t *out, const int16_t *a, const int16_t *b, size_t n);
    /* For values within 2^14, and a limit that is too. */
    tercel_measure (*ring_measure)(const int16_t *a, int16_t limit, size_t n);

#ifdef TERCEL_HAVE_FUSED_KERNELS
    const tercel_fused_kernels *fused; /* or NULL */
#endif
} tercel_backend;

#define BACKEND(index, backend, ...) extern const tercel_backend backend;
#define VARIANT(backend) extern const tercel_backend backend;
#include "arch/backends.def"

/* Best first, ended by NULL. Neighbours with one name are variants of one back end, of which only
 * the first usable one is offered. */
extern const tercel_backend *const tercel_backends[];

#define CHECK_SCRATCH_BYTES(logn) ((size_t)32 << (logn))

/* What key generation and signing share. */
typedef struct {
    /* Writes chacha_buffers consecutive buffers of Falcon's generator, and advances the counter. */
    unsigned chacha_buffers;
    void (*chacha)(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]);

    /* Two calls of that in one, or NULL where they would be no faster. */
    void (*chacha_twice)(uint8_t *first, uint8_t *second, uint8_t key[CHACHA_KEY_BYTES]);

    void (*ring_from_small)(int16_t *out, const int8_t *a, size_t n);
    /* R^2 / a, centred, into another array. Returns nonzero, a secret, if some value is 0 mod q. */
    uint32_t (*ring_invert)(int16_t *out, const int16_t *a, size_t n);

    /* Whether f G - g F = q and the Gram-Schmidt norm is within the key generator's bound, given
     * that the equation holds mod q. The verdict is declassified. */
    bool (*check_basis)(const tercel_basis *basis, unsigned logn, void *scratch);

#ifndef TERCEL_NO_SIGN
    /* As in base/checksum.h, for a multiple of 64 aligned bytes. */
    void (*extend_checksum)(tercel_checksum *sum, const void *data, size_t len);

    /* The length in bytes of Compress(s2), and the encoding, which may write 8 bytes more. Both are
     * for values within 2047. */
    uint32_t (*compressed_len)(const int16_t *s2, size_t n);
    void (*compress_vartime)(uint8_t *out, const int16_t *s2, size_t n, tercel_bit_order order);
#endif
} tercel_key_kernels;

extern const tercel_key_kernels *const tercel_key_kernels_list[BACKEND_COUNT];

static inline const tercel_key_kernels *key_kernels_of(const tercel_backend *backend) {
    return tercel_key_kernels_list[backend->index];
}

#endif
