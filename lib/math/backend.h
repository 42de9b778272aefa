/* A back end: the shared kernels of math/kernel/, compiled over one layer, as a constant table.
 * Code that is compiled once reaches vector code only through it. Throughout, n = 2^logn, and a
 * kernel's time depends on no value unless its name ends in `vartime`. */
#ifndef TERCEL_MATH_BACKEND_H
#define TERCEL_MATH_BACKEND_H

#include "base/config.h"
#include "math/ntru/table.h"

#define Q 12289
#define Q_HALF 6144
#define RESIDUE_BITS 14
#define UNIFORM_LIMIT (5 * Q) /* hash-to-point drops 16-bit values from here up */

/* Montgomery's R is 2^16. */
#define R_MOD_Q 4091
#define R_SQUARED_MOD_Q 10952

#define SHAKE_RATE 136

/* The most Keccak states that one call permutes. Arrays of this length are on the stack. */
#if !defined(MAX_WAYS) && defined(TERCEL_HAVE_M4)
#define MAX_WAYS 1
#elif !defined(MAX_WAYS)
#define MAX_WAYS 8
#endif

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

/* What a scheme revision decides about the tree and the sampler. */
typedef struct {
    unsigned logn;
    bool real_diagonal; /* the Gram diagonal is kept real, without its rounding noise */
    bool wide_draw;     /* the base sampler reads 79 bits and a sign, not 72 bits and a sign byte */
    f64 inverse_sigma, sigma_min;
} tercel_sampling_rules;

/* Sizes in f64 values. An expanded key is b01, b11, logn levels of the tree, and the leaves. */
#define EXPANDED_KEY_FLOATS(logn) (((size_t)(logn) + 3) << (logn))
#define EXPAND_SCRATCH_FLOATS(logn) ((size_t)3 << (logn))
#define CHECK_SCRATCH_FLOATS(logn) ((size_t)4 << (logn))
#define SAMPLE_SCRATCH_FLOATS(logn) ((size_t)5 << (logn))
#define REBUILD_SCRATCH_FLOATS(logn) ((size_t)15 << ((logn) - 1))

/* The walks' states, then each one's scratch, staggered so that they fall in different cache sets.
 */
#define LANES_SCRATCH_FLOATS(logn, ways) (1728 + (ways) * (SAMPLE_SCRATCH_FLOATS(logn) + 64))

typedef struct tercel_generator tercel_generator;

typedef struct tercel_backend {
    const char *name;
    uint32_t needs; /* CPU features */

    /* Keccak-f[1600], on one state or on 2 to keccak_ways of them at once. */
    unsigned keccak_ways;
    void (*keccak)(uint64_t state[25]);
    void (*keccak_many)(uint64_t *const states[], size_t count);

    /* That, `blocks` times, writing each result's first SHAKE_RATE bytes. It may be NULL. */
    void (*squeeze_many)(uint8_t *const out[], uint64_t *const states[], size_t count,
                         size_t blocks);

    /* Appends a block's 16-bit values below UNIFORM_LIMIT and counts them. It may write
     * SHAKE_RATE / 2 values whatever the count. reduce_uniform then takes them to [0, q). */
    size_t (*keep_uniform_vartime)(int16_t *out, const uint64_t *block, tercel_bit_order order);
    void (*reduce_uniform)(int16_t *values, size_t n);

    /* Reads n fields of RESIDUE_BITS, n being a multiple of 128. False if one is q or more. */
    bool (*unpack_residues)(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order);

    /* Decodes n coefficients of at most `limit` <= 2047 and returns the bytes used, with their fill
     * bits checked, or 0 if the encoding is invalid. */
    size_t (*decompress_vartime)(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order);

    /* Arithmetic mod q, for n >= 256. "Centred" is within Q_HALF. An output may be an input. */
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

#ifndef TERCEL_VERIFY_ONLY
    /* Writes chacha_buffers consecutive buffers of Falcon's generator, and advances the counter. */
    unsigned chacha_buffers;
    void (*chacha)(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]);

    void (*ring_from_small)(int16_t *out, const int8_t *a, size_t n);
    /* R^2 / a, centred, into another array. Returns nonzero, a secret, if some value is 0 mod q. */
    uint32_t (*ring_invert)(int16_t *out, const int16_t *a, size_t n);

    /* In place, for any logn from 1 to 10: n reals, or n/2 real parts and then n/2 imaginary. */
    void (*fft)(f64 *a, unsigned logn);
    void (*inverse_fft)(f64 *a, unsigned logn);

    /* Whether f G - g F = q and the Gram-Schmidt norm is within the key generator's bound, given
     * that the equation holds mod q. This verdict, like those below, is declassified. */
    bool (*check_basis)(const tercel_basis *basis, unsigned logn, f64 *scratch);
#endif

#ifndef TERCEL_NO_KEYGEN
    ntru_kernels ntru;
#endif

#ifndef TERCEL_NO_SIGN
    /* The length in bytes of Compress(s2), and the encoding, which may write 8 bytes more. */
    uint32_t (*compressed_len)(const int16_t *s2, size_t n);
    void (*compress_vartime)(uint8_t *out, const int16_t *s2, size_t n, tercel_bit_order order);

    /* False unless f G - g F = q and every leaf is in the sampler's range. */
    bool (*expand_key)(f64 *expanded, const tercel_basis *basis, const tercel_sampling_rules *rules,
                       f64 *scratch);

    /* Samples the lattice point near c, and writes z0 and then z1, mod q, as 2n values. */
    void (*sample_lattice)(int16_t *z, const int16_t *c, const f64 *expanded,
                           const tercel_sampling_rules *rules, tercel_generator *generator,
                           f64 *scratch);

    /* The same for 2 to walk_ways signatures at once, with LANES_SCRATCH_FLOATS, and 2n values of z
     * for each of walk_ways. Back ends that gain nothing from it leave walk_ways 0. */
    unsigned walk_ways;
    void (*sample_lattices)(int16_t *z, const int16_t *const c[], const f64 *const expanded[],
                            const tercel_sampling_rules *rules,
                            tercel_generator *const generators[], f64 *scratch, size_t ways);

    /* Expands and samples at once, with no stored tree. z may share its memory with the basis. */
    bool (*sample_lattice_rebuilding)(int16_t *z, const int16_t *c, const tercel_basis *basis,
                                      const tercel_sampling_rules *rules,
                                      tercel_generator *generator, f64 *scratch);

    /* An accelerator does that, faster than a tree could be stored. The kernel then stays within
     * SAMPLE_SCRATCH_FLOATS, and leaves the first 2n of them as they are. */
    bool rebuilds_elsewhere;

#ifdef TERCEL_PROBES
    /* For tests and benchmarks. SamplerZ on `pairs` pairs of centres, with one lambda each. */
    void (*probe_sampler)(int32_t *out, const f64 *centres, const f64 *lambdas, size_t pairs,
                          const tercel_sampling_rules *rules, tercel_generator *generator);
    /* The signed z of `count` trials, a multiple of 16, at an 11-byte stride; reads 5 bytes more.
     */
    void (*probe_base_sampler)(int32_t *out, const uint8_t *trials, size_t count, bool wide_draw);
#endif
#endif
} tercel_backend;

#endif
