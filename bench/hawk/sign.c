/* The signer samples a short d with the parities of B h, and sends half of w = d / B, for the
 * secret basis B. Products go through Tercel's NTT mod q = 12289, and are exact since they stay
 * within q/2: that is over 20 standard deviations for the largest of them, w1. */
#include "api/dispatch.h"
#include "base/bytes.h"
#include "encoding.h"
#include "sampling.h"

#define SAMPLER_RANDOM_BYTES 40
#define INPUT_MAX_BYTES (HAWK_DIGEST_BYTES + HAWK_MAX_SEED_BYTES + 4 + SAMPLER_RANDOM_BYTES)

/* Two polynomials of n coefficients, one after the other. */
typedef struct {
    _Alignas(64) int16_t values[2 * HAWK_MAX_N];
} pair;

typedef struct {
    const hawk_parameters *set;
    const tercel_backend *backend;
    hawk_random *random;
    pair fg, FG;                    /* transformed; F and G are known mod 2 only */
    uint8_t input[INPUT_MAX_BYTES]; /* starts with the message's digest and the key's seed */
} signer;

static void transform(const signer *s, pair *a) {
    s->backend->ntt(a->values, s->set->logn);
    s->backend->ntt(a->values + s->set->n, s->set->logn);
}

/* Also scales by R / n, to cancel the factors of ring_multiply and inverse_ntt. */
static void transform_factor(const signer *s, pair *a) {
    const int32_t inverse_n = -(Q >> s->set->logn);
    int32_t factor = R_SQUARED_MOD_Q * inverse_n % Q;
    factor += factor < -Q_HALF ? Q : 0;
    transform(s, a);
    s->backend->ring_scale(a->values, a->values, (int16_t)factor, 2 * s->set->n);
}

/* out = a x - b y, centred, for transformed a and b and transformed factors x and y. */
static void cross(const signer *s, int16_t *out, const int16_t *a, const int16_t *x,
                  const int16_t *b, const int16_t *y) {
    _Alignas(64) int16_t second[HAWK_MAX_N];
    const size_t n = s->set->n;
    s->backend->ring_multiply(out, a, x, n);
    s->backend->ring_multiply(second, b, y, n);
    s->backend->ring_subtract(out, out, second, n);
    s->backend->inverse_ntt(out, s->set->logn);
    s->backend->ring_scale(out, out, R_MOD_Q, n);
}

/* Appends a counter and fresh randomness to the input, and returns its length. */
static size_t renew_input(signer *s, uint32_t counter, size_t random_len) {
    const size_t prefix_len = HAWK_DIGEST_BYTES + s->set->seed_len;
    store_le32(s->input + prefix_len, counter);
    s->random(s->input + prefix_len + 4, random_len);
    return prefix_len + 4 + random_len;
}

static bool attempt(signer *s, uint8_t *signature, uint32_t number) {
    const hawk_parameters *set = s->set;
    const size_t n = set->n;
    const int16_t *f = s->fg.values, *g = f + n, *F = s->FG.values, *G = F + n;

    uint8_t salt[HAWK_MAX_SEED_BYTES];
    pair h, t, d;
    hawk_hash(salt, set->seed_len, s->input, renew_input(s, 2 * number, set->seed_len), NULL, 0);
    hawk_hash_to_parities(set, h.values, s->input, salt);

    /* t = (f h0 + F h1, g h0 + G h1) mod 2, where a difference is as good as a sum. */
    pair h_factor = h;
    transform_factor(s, &h_factor);
    cross(s, t.values, f, h_factor.values, F, h_factor.values + n);
    cross(s, t.values + n, g, h_factor.values, G, h_factor.values + n);

    const size_t input_len = renew_input(s, 2 * number + 1, SAMPLER_RANDOM_BYTES);
    if (hawk_sample(set, d.values, t.values, s->input, input_len) > set->longest_signature) {
        return false;
    }

    /* w1 = f d1 - g d0, with its first coefficient that is not zero made positive. */
    int32_t w1[HAWK_MAX_N], s1[HAWK_MAX_N];
    transform_factor(s, &d);
    cross(s, t.values, f, d.values + n, g, d.values);
    for (size_t i = 0; i < n; i++) {
        w1[i] = t.values[i];
    }
    const int32_t sign = hawk_leading_sign(w1, n);
    for (size_t i = 0; i < n; i++) {
        s1[i] = (h.values[n + i] - sign * w1[i]) / 2;
    }
    return hawk_encode_signature(set, signature, salt, s1);
}

void hawk_sign(const hawk_parameters *set, uint8_t *signature, const uint8_t *private_key,
               const uint8_t *message, size_t message_len, hawk_random *random) {
    const uint8_t *parities = private_key + set->seed_len, *key_hash = parities + set->n / 4;
    signer s = {.set = set, .backend = tercel_backend_in_use(), .random = random};
    hawk_hash(s.input, HAWK_DIGEST_BYTES, message, message_len, key_hash, set->hash_len);
    memcpy(s.input + HAWK_DIGEST_BYTES, private_key, set->seed_len);

    int8_t fg[2 * HAWK_MAX_N];
    hawk_expand(set, fg, private_key);
    key_kernels_of(s.backend)->ring_from_small(s.fg.values, fg, 2 * set->n);
    hawk_unpack_parities(s.FG.values, parities, 2 * set->n);
    transform(&s, &s.fg);
    transform(&s, &s.FG);

    uint32_t number = 0;
    while (!attempt(&s, signature, number)) {
        number++;
    }
}
