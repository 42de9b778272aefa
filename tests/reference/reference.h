/* Falcon and provisional FN-DSA, written plainly: in the specification's order and names, scalar,
 * and with nothing from lib/. It is for reading and for tests. It is slow, is not constant time,
 * and must never see a real key. Start at falcon.c. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether this compiler's doubles are binary64, without which the signer's bits are wrong. */
#define REF_IS_EXACT (FLT_EVAL_METHOD != 2)

enum { REF_Q = 12289, REF_MAX_N = 1024, REF_NONCE_BYTES = 40, REF_MAX_SIGNATURE_BYTES = 1577 };

/* ---- hashes.c ---- */

typedef struct {
    uint64_t words[25];
    size_t position;
    bool squeezing;
} ref_shake; /* starts as all zeros */

void ref_keccak(uint64_t words[25]);
void ref_absorb(ref_shake *sponge, const void *data, size_t len);
void ref_squeeze(ref_shake *sponge, uint8_t *out, size_t len);

/* One buffer of Falcon's generator. The key's last eight bytes count the blocks. */
void ref_chacha_buffer(uint8_t out[512], uint8_t key[56]);

/* ---- polynomials.c ---- */

typedef struct {
    double re, im;
} ref_complex;

/* A product that no compiler can fuse into a sum. */
double ref_mul(double a, double b);
double ref_from_bits(uint64_t bits);

ref_complex ref_add(ref_complex u, ref_complex v);
ref_complex ref_sub(ref_complex u, ref_complex v);
ref_complex ref_times(ref_complex u, ref_complex v);
ref_complex ref_scaled(ref_complex u, double k);
ref_complex ref_conj(ref_complex u);
double ref_norm(ref_complex u);

/* W[j] = exp(i pi rev_10(j) / 1024), correctly rounded. */
ref_complex ref_twiddle(size_t j);

/* n reals are n/2 slots, with a[j] + i a[j + n/2] in slot j. Both transforms work in place. */
void ref_fft(ref_complex *v, size_t slots);
void ref_inv_fft(ref_complex *v, size_t slots);
void ref_splitfft(ref_complex *even, ref_complex *odd, const ref_complex *v, size_t slots);
void ref_mergefft(ref_complex *v, const ref_complex *even, const ref_complex *odd, size_t slots);

/* Mod q, with results in [0, q). */
int32_t ref_power(int32_t base, size_t exponent);
void ref_ntt(int32_t *a, size_t n);
void ref_inv_ntt(int32_t *a, size_t n);
int32_t ref_centred(int32_t x);

/* out += sign a b, over the integers. */
void ref_add_product(int64_t *out, int sign, const int32_t *a, const int32_t *b, size_t n);

/* ---- encoding.c ---- */

typedef struct {
    uint8_t *bytes;
    size_t len, bit;
    bool lsb_first, overrun;
} ref_bits;

/* The writers need zeroed bytes. Signed fields may not hold -2^(width - 1). */
void ref_write_fields(ref_bits *out, const int32_t *values, size_t n, unsigned width);
bool ref_read_fields(ref_bits *in, int32_t *values, size_t n, unsigned width, bool is_signed);
bool ref_compress(ref_bits *out, const int32_t *s2, size_t n);
bool ref_decompress(ref_bits *in, int32_t *s2, size_t n);

/* ---- sampler.c ---- */

typedef struct {
    /* Gives a base sample's ten bytes, or one byte. */
    void (*read)(void *state, uint8_t *out, size_t len);
    void *state;
    bool draws_79_bits;
    double sigma_min;
    const double **normals; /* if not NULL, each sample takes the next of these, and no bytes */
} ref_sampler;

/* BaseSampler counts the entries above a uniform draw, and gives the sign bit b that comes with it.
 */
int32_t ref_base_sampler(const ref_sampler *sampler, int32_t *b);

/* ApproxExp: about 2^63 ccs exp(-z), for z in [0, ln 2]. Both are given times 2^64. */
uint64_t ref_approx_exp(uint64_t z, uint64_t ccs);

/* True with probability z / 2^64. */
bool ref_bernoulli(const ref_sampler *sampler, uint64_t z);

int32_t ref_sampler_z(const ref_sampler *sampler, double mu, double inverse_sigma);

/* ---- rounding.c ---- */

/* A signature's 2n standard normals, in the order of its samples. `c` is its point. */
void ref_draw_normals(double *g, uint8_t key[56], const int32_t *c, size_t n);
int32_t ref_sample_by_inversion(double g, double mu, double inverse_sigma);

/* ---- falcon.c ---- */

typedef enum { REF_FALCON, REF_FALCON_DET, REF_FN_DSA } ref_revision;
typedef enum { REF_COMPRESSED = 1, REF_PADDED, REF_CT } ref_form;

typedef struct {
    ref_revision revision;
    unsigned logn;
} ref_scheme;

typedef struct {
    ref_scheme scheme;
    const uint8_t *encoded;
    size_t encoded_len;
    int32_t f[REF_MAX_N], g[REF_MAX_N], F[REF_MAX_N], G[REF_MAX_N];
    ref_complex b01[REF_MAX_N / 2], b11[REF_MAX_N / 2], tree[11 * REF_MAX_N / 2];
    uint8_t public_key[1793];
    size_t public_key_len;
} ref_key;

typedef struct {
    ref_form form;
    const uint8_t *data, *context;
    size_t len, context_len;
    uint8_t prehash; /* FN-DSA: the last byte of the digest's OID, or 0 for a message */
    bool is_mu;      /* FN-DSA: the data is the message representative */
} ref_message;

typedef enum { REF_BINARY64, REF_FIXED_POINT, REF_ROUNDING } ref_engine;

typedef struct {
    const uint8_t *bytes;        /* 48 for Falcon, 40 for FN-DSA, none for deterministic Falcon */
    const uint8_t *nonce, *seed; /* or for Falcon, as NIST's known answers have them: 40 and 48 */
    bool parallel;               /* FN-DSA: Tercel's eight streams */
    ref_engine engine;
    const char *arithmetic; /* its name, of 15 characters; NULL for the reference's */
} ref_randomness;

/* False unless the key passes every check. It keeps a view of `encoded`. */
bool ref_load_key(ref_key *key, ref_scheme scheme, const uint8_t *encoded, size_t len);

/* Returns the signature's length. */
size_t ref_sign(uint8_t out[REF_MAX_SIGNATURE_BYTES], const ref_key *key,
                const ref_message *message, const ref_randomness *randomness);

typedef enum { REF_VALID, REF_INVALID, REF_KEY_MALFORMED, REF_SIGNATURE_MALFORMED } ref_verdict;

ref_verdict ref_judge(ref_scheme scheme, const uint8_t *public_key, size_t public_key_len,
                      const uint8_t *signature, size_t len, const ref_message *message);

/* ---- wide.c ---- */

typedef struct {
    uint32_t limbs[8];
} ref_wide;

ref_wide ref_wide_unsigned(uint64_t x);
ref_wide ref_wide_signed(int64_t x);
uint64_t ref_wide_low(ref_wide x);
ref_wide ref_wide_add(ref_wide x, ref_wide y);
ref_wide ref_wide_sub(ref_wide x, ref_wide y);
ref_wide ref_wide_mul(ref_wide x, ref_wide y);
ref_wide ref_wide_scale(ref_wide x, int exponent);      /* x 2^exponent, rounded down */
ref_wide ref_wide_divide(ref_wide x, uint32_t divisor); /* for x >= 0 */

/* 2^64 times the cosine and sine of pi numerator / denominator <= pi / 2, rounded to nearest. */
void ref_wide_cos_sin(ref_wide out[2], size_t numerator, uint32_t denominator);

/* ---- fixed.c ---- */

/* A running hash of the fraction of each centre, and of each 1 / sigma. */
extern uint64_t ref_fixed_trace;
uint64_t ref_extend_trace(uint64_t trace, uint64_t centre, uint64_t inverse_sigma);

void ref_sample_in_fixed_point(int32_t z[2][REF_MAX_N], const int32_t *c, const ref_key *key,
                               const ref_sampler *sampler, double inverse_sigma);

#endif
