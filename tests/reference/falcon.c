/* Key checks, Sign and Verify, for Falcon, its deterministic variant, and provisional FN-DSA. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reference.h"

enum { Q = REF_Q, MAX_N = REF_MAX_N, MAX_SLOTS = MAX_N / 2 };

/* ---- Parameters ---- */

static size_t degree(ref_scheme s) { return (size_t)1 << s.logn; }
static bool is_fn_dsa(ref_scheme s) { return s.revision == REF_FN_DSA; }
static int64_t squared_beta(ref_scheme s) { return s.logn == 9 ? 34034726 : 70265242; }
static size_t nonce_len(ref_scheme s) { return s.revision == REF_FALCON_DET ? 1 : REF_NONCE_BYTES; }
static unsigned fg_width(ref_scheme s) { return s.logn == 9 ? 6 : 5; }

static double sigma_min(ref_scheme s) {
    return ref_from_bits(s.logn == 9 ? 0x3FF47201BF1F7A75U : 0x3FF4C5C19990C764U);
}

static double inverse_sigma(ref_scheme s) {
    return ref_from_bits((s.logn == 9 ? 0x3F78B6C2DE64C7CAU : 0x3F78531EF6311AE3U) - is_fn_dsa(s));
}

static uint8_t header(ref_scheme s, ref_form form) {
    return (uint8_t)((form == REF_CT ? 0x50 : 0x30) + (s.revision == REF_FALCON_DET) * 0x80 +
                     s.logn);
}

/* The longest signature, or 0 for a form that the scheme lacks. */
static size_t longest(ref_scheme s, ref_form form) {
    if (form == REF_PADDED) {
        return s.revision == REF_FALCON_DET ? 0 : s.logn == 9 ? 666 : 1280;
    }
    const size_t body = form == REF_CT ? degree(s) * 12 / 8 : s.logn == 9 ? 711 : 1421;
    return is_fn_dsa(s) ? 0 : 1 + nonce_len(s) + body;
}

static ref_bits bits_of(ref_scheme s, const uint8_t *bytes, size_t len, size_t skipped) {
    return (ref_bits){(uint8_t *)bytes, len, 8 * skipped, is_fn_dsa(s), false};
}

static void xof(uint8_t *out, size_t out_len, const uint8_t *in, size_t len) {
    ref_shake sponge = {0};
    ref_absorb(&sponge, in, len);
    ref_squeeze(&sponge, out, out_len);
}

/* ---- The tree. A node of m slots is L, and then its two subtrees; or, with one slot, L and then
 * the two leaves' 1 / sigma as one complex number. ---- */

static size_t tree_size(size_t slots) { return slots == 1 ? 2 : slots + 2 * tree_size(slots / 2); }

/* FN-DSA keeps the diagonal real, where Falcon keeps its rounding noise. */
static void split_diagonal(ref_scheme s, ref_complex *even, ref_complex *odd, const ref_complex *v,
                           size_t slots) {
    ref_splitfft(even, odd, v, slots);
    for (size_t j = 0; is_fn_dsa(s) && j < slots / 2; j++) {
        odd[j] =
            ref_scaled(ref_conj(ref_twiddle(slots + j)), (v[2 * j].re - v[2 * j + 1].re) * 0.5);
    }
}

/* The tree of the Gram matrix (A, B; B*, C), which it overwrites. False if a leaf is outside
 * [sigma_min, sigma_max]. */
static bool ffLDL(ref_scheme s, ref_complex *tree, ref_complex *A, ref_complex *B, ref_complex *C,
                  size_t slots) {
    ref_complex *D = C;
    for (size_t j = 0; j < slots; j++) { /* LDL* */
        const ref_complex mu =
            is_fn_dsa(s) ? ref_scaled(B[j], 1 / A[j].re)
                         : ref_times(B[j], ref_scaled(ref_conj(A[j]), 1 / ref_norm(A[j])));
        D[j] = ref_sub(C[j], ref_times(mu, ref_conj(B[j])));
        D[j].im = is_fn_dsa(s) ? 0 : D[j].im;
        tree[j] = ref_conj(mu);
    }
    if (slots == 1) {
        tree[1] = ref_scaled((ref_complex){sqrt(A->re), sqrt(D->re)}, inverse_sigma(s));
        return fmax(tree[1].re, tree[1].im) * sigma_min(s) < 1 &&
               fmin(tree[1].re, tree[1].im) * 1.8205 > 1;
    }
    bool in_range = true;
    for (size_t side = 0; side < 2; side++) {
        ref_complex *even = B, *odd = B + slots / 2;
        split_diagonal(s, even, odd, side == 0 ? A : D, slots);
        memcpy(A, even, slots / 2 * sizeof *A);
        in_range &= ffLDL(s, tree + slots + side * tree_size(slots / 2), even, odd, A, slots / 2);
    }
    return in_range;
}

static int32_t sample(const ref_sampler *sampler, double mu, double leaf) {
    return sampler->normals == NULL ? ref_sampler_z(sampler, mu, leaf)
                                    : ref_sample_by_inversion(*(*sampler->normals)++, mu, leaf);
}

/* Replaces the target (t0, t1) by the sample (z0, z1). */
static void ffSampling(const ref_sampler *sampler, const ref_complex *tree, ref_complex *t0,
                       ref_complex *t1, size_t slots) {
    ref_complex *halves = calloc(2 * slots + 1, sizeof *halves), *z = halves + slots;
    for (size_t side = 2; side-- > 0;) {
        ref_complex *t = side == 1 ? t1 : t0;
        if (slots == 1) {
            const double leaf = side == 1 ? tree[1].im : tree[1].re;
            z->re = sample(sampler, t->re, leaf);
            z->im = sample(sampler, t->im, leaf);
        } else {
            ref_splitfft(halves, halves + slots / 2, t, slots);
            ffSampling(sampler, tree + slots + side * tree_size(slots / 2), halves,
                       halves + slots / 2, slots / 2);
            ref_mergefft(z, halves, halves + slots / 2, slots);
        }
        for (size_t j = 0; j < slots; j++) {
            t0[j] = side == 1 ? ref_add(t0[j], ref_times(ref_sub(t1[j], z[j]), tree[j])) : t0[j];
            t[j] = z[j];
        }
    }
    free(halves);
}

/* ---- Keys ---- */

static void transform(ref_complex *out, const int32_t *a, int sign, size_t n) {
    const int32_t *upper = a + n / 2;
    for (size_t j = 0; j < n / 2; j++) {
        out[j] = (ref_complex){sign * a[j], sign * upper[j]};
    }
    ref_fft(out, n / 2);
}

/* h = g / f and G = h F mod q. False unless f is invertible, G small and f G - g F = q. */
static bool complete_key(ref_key *key) {
    static int32_t f[MAX_N], h[MAX_N];
    static int64_t equation[MAX_N];
    const ref_scheme s = key->scheme;
    const size_t n = degree(s);
    bool valid = true;
    ref_ntt(memcpy(f, key->f, sizeof f), n);
    ref_ntt(memcpy(h, key->g, sizeof h), n);
    ref_ntt(memcpy(key->G, key->F, sizeof f), n);
    for (size_t i = 0; i < n; i++) {
        valid &= f[i] != 0;
        h[i] = h[i] * ref_power(f[i], Q - 2) % Q;
        key->G[i] = key->G[i] * h[i] % Q;
    }
    ref_inv_ntt(key->G, n);
    for (size_t i = 0; i < n; i++) {
        key->G[i] = ref_centred(key->G[i]);
        valid &= abs(key->G[i]) <= 127;
        equation[i] = i == 0 ? -Q : 0;
    }
    ref_add_product(equation, 1, key->f, key->G, n);
    ref_add_product(equation, -1, key->g, key->F, n);
    for (size_t i = 0; i < n; i++) {
        valid &= equation[i] == 0;
    }

    if (!is_fn_dsa(s)) { /* whose public key is NTT(h) */
        ref_inv_ntt(h, n);
    }
    key->public_key_len = 1 + 14 * n / 8;
    memset(key->public_key, 0, sizeof key->public_key);
    key->public_key[0] = (uint8_t)s.logn;
    ref_bits out = bits_of(s, key->public_key, key->public_key_len, 1);
    ref_write_fields(&out, h, n, 14);
    return valid;
}

/* The basis is (g, -f; G, -F). False unless both Gram-Schmidt norms are within 1.17 sqrt(q). */
static bool build_tree(ref_key *key) {
    static ref_complex b00[MAX_SLOTS], b10[MAX_SLOTS], A[MAX_SLOTS], B[MAX_SLOTS], C[MAX_SLOTS];
    const size_t n = degree(key->scheme);
    transform(b00, key->g, 1, n);
    transform(key->b01, key->f, -1, n);
    transform(b10, key->G, 1, n);
    transform(key->b11, key->F, -1, n);
    double first_norm = 0, second_norm = 0;
    for (size_t i = 0; i < n; i++) {
        first_norm += key->f[i] * key->f[i] + key->g[i] * key->g[i];
    }
    for (size_t j = 0; j < n / 2; j++) {
        A[j] = (ref_complex){ref_norm(b00[j]) + ref_norm(key->b01[j]), 0};
        B[j] = ref_add(ref_times(b00[j], ref_conj(b10[j])),
                       ref_times(key->b01[j], ref_conj(key->b11[j])));
        C[j] = (ref_complex){ref_norm(b10[j]) + ref_norm(key->b11[j]), 0};
        second_norm += 2.0 * Q * Q / (double)n / A[j].re;
    }
    return fmax(first_norm, second_norm) < 1.17 * 1.17 * Q &&
           ffLDL(key->scheme, key->tree, A, B, C, n / 2);
}

bool ref_load_key(ref_key *key, ref_scheme s, const uint8_t *encoded, size_t len) {
    const size_t n = degree(s), hash_len = is_fn_dsa(s) ? 64 : 0;
    ref_bits in = bits_of(s, encoded, len, 1);
    key->scheme = s;
    key->encoded = encoded;
    key->encoded_len = len;
    if (len != 1 + n * (2 * fg_width(s) + 8) / 8 + hash_len || encoded[0] != 0x50 + s.logn ||
        !ref_read_fields(&in, key->f, n, fg_width(s), true) ||
        !ref_read_fields(&in, key->g, n, fg_width(s), true) ||
        !ref_read_fields(&in, key->F, n, 8, true) || !complete_key(key) || !build_tree(key)) {
        return false;
    }
    uint8_t tr[64];
    xof(tr, sizeof tr, key->public_key, key->public_key_len);
    return memcmp(tr, encoded + len - hash_len, hash_len) == 0;
}

/* ---- Hashing ---- */

/* FN-DSA's message representative. */
static void derive_mu(uint8_t mu[64], const uint8_t *public_key, size_t public_key_len,
                      const ref_message *m) {
    if (m->is_mu) {
        memcpy(mu, m->data, 64);
        return;
    }
    const uint8_t oid[11] = {6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, m->prehash};
    ref_shake sponge = {0};
    xof(mu, 64, public_key, public_key_len);
    ref_absorb(&sponge, mu, 64);
    ref_absorb(&sponge, (const uint8_t[]){m->prehash != 0, (uint8_t)m->context_len}, 2);
    ref_absorb(&sponge, m->context, m->context_len);
    ref_absorb(&sponge, oid, m->prehash != 0 ? sizeof oid : 0);
    ref_absorb(&sponge, m->data, m->len);
    ref_squeeze(&sponge, mu, 64);
}

/* `nonce` is as a signature carries it: deterministic Falcon has only a version byte there. */
static void HashToPoint(ref_scheme s, int32_t *c, const uint8_t *nonce, const uint8_t *mu,
                        const ref_message *m) {
    uint8_t after_version[REF_NONCE_BYTES] = "?FALCON_DET";
    after_version[0] = (uint8_t)s.logn;
    ref_shake sponge = {0};
    ref_absorb(&sponge, nonce, nonce_len(s));
    ref_absorb(&sponge, after_version, REF_NONCE_BYTES - nonce_len(s));
    ref_absorb(&sponge, is_fn_dsa(s) ? mu : m->data, is_fn_dsa(s) ? 64 : m->len);
    for (size_t i = 0; i < degree(s);) {
        uint8_t bytes[2];
        ref_squeeze(&sponge, bytes, 2);
        const int32_t w = is_fn_dsa(s) ? bytes[1] << 8 | bytes[0] : bytes[0] << 8 | bytes[1];
        if (w < 5 * Q) {
            c[i++] = w % Q;
        }
    }
}

static bool is_short(ref_scheme s, const int32_t *s1, const int32_t *s2) {
    int64_t norm = 0;
    for (size_t i = 0; i < degree(s); i++) {
        if (is_fn_dsa(s) ? abs(s1[i]) > 840 || abs(s2[i]) > 840 : abs(s2[i]) > 2047) {
            return false;
        }
        norm += (int64_t)s1[i] * s1[i] + (int64_t)s2[i] * s2[i];
    }
    return norm <= squared_beta(s);
}

/* ---- The sampler's bytes: ChaCha20 for Falcon, and for FN-DSA a block of each stream in turn ----
 */

typedef struct {
    uint8_t key[56], buffer[512];
    ref_shake streams[8];
    size_t stream_count, position;
} generator;

static void read_generator(void *state, uint8_t *out, size_t len) {
    generator *g = state;
    if (g->stream_count == 0 && g->position + len > sizeof g->buffer) {
        ref_chacha_buffer(g->buffer, g->key); /* what was left is dropped */
        g->position = 0;
    }
    for (size_t i = 0; i < len; i++, g->position++) {
        if (g->stream_count == 0) {
            out[i] = g->buffer[g->position];
        } else {
            ref_squeeze(&g->streams[g->position / 136 % g->stream_count], out + i, 1);
        }
    }
}

/* Every other signer names its arithmetic, and so has nonces of its own. */
static void absorb_arithmetic(ref_shake *sponge, const ref_randomness *random) {
    ref_absorb(sponge, random->arithmetic, random->arithmetic != NULL ? 16 : 0);
}

/* Falcon: the nonce and the point, and the stream S that keys each attempt. Where the specification
 * draws the nonce and the seed, Tercel derives them from the key, the randomness and the point. */
static void start_falcon(ref_shake *S, uint8_t *nonce, int32_t *c, const ref_key *key,
                         const ref_message *m, const ref_randomness *random) {
    const ref_scheme s = key->scheme;
    uint8_t derived[REF_NONCE_BYTES + 48] = {0};
    if (s.revision == REF_FALCON_DET) {
        ref_absorb(S, (const uint8_t[]){(uint8_t)s.logn}, 1);
        ref_absorb(S, key->encoded, key->encoded_len);
        ref_absorb(S, m->data, m->len);
    } else if (random->nonce != NULL) {
        memcpy(derived, random->nonce, REF_NONCE_BYTES);
        ref_absorb(S, random->seed, 48);
    } else {
        ref_shake sponge = {0};
        ref_absorb(&sponge, "Tercel Falcon 1", 16);
        ref_absorb(&sponge, key->encoded, key->encoded_len);
        absorb_arithmetic(&sponge, random);
        ref_absorb(&sponge, (const uint8_t[]){(uint8_t)m->form}, 1);
        ref_absorb(&sponge, random->bytes, 48);
        ref_squeeze(&sponge, derived, sizeof derived);
        ref_absorb(S, derived + REF_NONCE_BYTES, 48);
    }
    memcpy(nonce, derived, REF_NONCE_BYTES);
    HashToPoint(s, c, nonce, NULL, m);
    for (size_t i = 0; s.revision == REF_FALCON && random->nonce == NULL && i < 32; i++) {
        ref_absorb(S, (const uint8_t[]){(uint8_t)c[i], (uint8_t)(c[i] >> 8)}, 2);
    }
}

/* FN-DSA: each attempt has its own streams, and takes its nonce from them. */
static void start_fn_dsa_attempt(generator *g, uint8_t *nonce, int32_t *c, uint8_t attempt,
                                 const ref_key *key, const ref_message *m,
                                 const ref_randomness *random) {
    const ref_scheme s = key->scheme;
    uint8_t mu[64], seed[40];
    ref_shake sponge = {0};
    xof(seed, sizeof seed, key->encoded + 1, 2 * degree(s) * fg_width(s) / 8);
    derive_mu(mu, key->public_key, key->public_key_len, m);
    ref_absorb(&sponge, seed, sizeof seed);
    absorb_arithmetic(&sponge, random);
    ref_absorb(&sponge, mu, sizeof mu);
    ref_absorb(&sponge, random->bytes, 40);
    ref_squeeze(&sponge, seed, sizeof seed);
    g->stream_count = random->parallel ? 8 : 1;
    g->position = 0;
    for (size_t k = 0; k < g->stream_count; k++) {
        ref_absorb(&g->streams[k], seed, sizeof seed);
        ref_absorb(&g->streams[k], (const uint8_t[]){attempt, (uint8_t)k}, 1 + random->parallel);
    }
    read_generator(g, nonce, REF_NONCE_BYTES);
    HashToPoint(s, c, nonce, mu, m);
}

/* ---- Sign and Verify ---- */

/* t = (c, 0) B^-1, and z = ffSampling(t). */
static void sample_in_binary64(int32_t z[2][MAX_N], const int32_t *c, const ref_key *key,
                               const ref_sampler *sampler) {
    static ref_complex t[2][MAX_SLOTS];
    const size_t n = degree(key->scheme);
    transform(t[0], c, 1, n);
    for (size_t j = 0; j < n / 2; j++) {
        t[1][j] = ref_scaled(ref_times(t[0][j], key->b01[j]), -1.0 / Q);
        t[0][j] = ref_scaled(ref_times(t[0][j], key->b11[j]), 1.0 / Q);
    }
    ffSampling(sampler, key->tree, t[0], t[1], n / 2);
    for (size_t k = 0; k < 2; k++) {
        ref_inv_fft(t[k], n / 2);
        for (size_t j = 0; j < n / 2; j++) {
            z[k][j] = (int32_t)lrint(t[k][j].re);
            z[k][j + n / 2] = (int32_t)lrint(t[k][j].im);
        }
    }
}

/* s = (t - z) B, which is computed in integers. */
static void sample_short_vector(int32_t *s1, int32_t *s2, const int32_t *c, const ref_key *key,
                                generator *g, ref_engine engine) {
    static double normals[2 * MAX_N];
    static int32_t z[2][MAX_N];
    static int64_t sums[2][MAX_N];
    const ref_scheme s = key->scheme;
    const size_t n = degree(s);
    const double *next_normal = normals;
    ref_sampler sampler = {read_generator, g, is_fn_dsa(s), sigma_min(s), NULL};
    if (engine == REF_ROUNDING) {
        if (is_fn_dsa(s)) {
            read_generator(g, g->key, sizeof g->key);
        }
        ref_draw_normals(normals, g->key, c, n);
        sampler.normals = &next_normal;
    }
    if (engine == REF_FIXED_POINT) {
        ref_sample_in_fixed_point(z, c, key, &sampler, inverse_sigma(s));
    } else {
        sample_in_binary64(z, c, key, &sampler);
    }
    memset(sums, 0, sizeof sums);
    for (size_t k = 0; k < 2; k++) {
        ref_add_product(sums[0], -1, z[k], k == 0 ? key->g : key->G, n);
        ref_add_product(sums[1], 1, z[k], k == 0 ? key->f : key->F, n);
    }
    for (size_t i = 0; i < n; i++) {
        s1[i] = c[i] + (int32_t)sums[0][i];
        s2[i] = (int32_t)sums[1][i];
    }
}

size_t ref_sign(uint8_t out[REF_MAX_SIGNATURE_BYTES], const ref_key *key, const ref_message *m,
                const ref_randomness *random) {
    static int32_t c[MAX_N], s1[MAX_N], s2[MAX_N];
    const ref_scheme s = key->scheme;
    uint8_t nonce[REF_NONCE_BYTES];
    ref_shake S = {0};
    if (!is_fn_dsa(s)) {
        start_falcon(&S, nonce, c, key, m, random);
    }
    for (uint8_t attempt = 0;; attempt++) {
        generator g = {.position = sizeof g.buffer};
        if (is_fn_dsa(s)) {
            start_fn_dsa_attempt(&g, nonce, c, attempt, key, m, random);
        } else {
            ref_squeeze(&S, g.key, sizeof g.key);
        }
        sample_short_vector(s1, s2, c, key, &g, random->engine);
        if (!is_short(s, s1, s2)) {
            continue;
        }
        memset(out, 0, REF_MAX_SIGNATURE_BYTES);
        out[0] = header(s, m->form);
        memcpy(out + 1, nonce, nonce_len(s));
        ref_bits body = bits_of(s, out, longest(s, m->form), 1 + nonce_len(s));
        if (m->form == REF_CT) {
            ref_write_fields(&body, s2, degree(s), 12);
        } else if (!ref_compress(&body, s2, degree(s))) {
            continue;
        }
        return m->form == REF_COMPRESSED ? (body.bit + 7) / 8 : body.len;
    }
}

static bool decode_signature(ref_scheme s, int32_t *s2, const uint8_t *signature, size_t len,
                             ref_form form) {
    ref_bits body = bits_of(s, signature, len, 1 + nonce_len(s));
    if (len == 0 || len > longest(s, form) || signature[0] != header(s, form) ||
        !(form == REF_CT ? ref_read_fields(&body, s2, degree(s), 12, true)
                         : ref_decompress(&body, s2, degree(s)))) {
        return false;
    }
    for (size_t i = 0; is_fn_dsa(s) && i < degree(s); i++) {
        if (abs(s2[i]) > 840) {
            return false;
        }
    }
    while (form == REF_PADDED && body.bit / 8 < len && signature[body.bit / 8] == 0) {
        body.bit += 8;
    }
    return body.bit / 8 == len && (form == REF_COMPRESSED || len == longest(s, form));
}

ref_verdict ref_judge(ref_scheme s, const uint8_t *public_key, size_t public_key_len,
                      const uint8_t *signature, size_t len, const ref_message *m) {
    static int32_t h[MAX_N], c[MAX_N], s1[MAX_N], s2[MAX_N];
    const size_t n = degree(s);
    ref_bits key = bits_of(s, public_key, public_key_len, 1);
    if (public_key_len != 1 + 14 * n / 8 || public_key[0] != s.logn ||
        !ref_read_fields(&key, h, n, 14, false)) {
        return REF_KEY_MALFORMED;
    }
    if (!decode_signature(s, s2, signature, len, m->form)) {
        return REF_SIGNATURE_MALFORMED;
    }
    uint8_t mu[64];
    if (is_fn_dsa(s)) {
        derive_mu(mu, public_key, public_key_len, m);
    } else {
        ref_ntt(h, n);
    }
    HashToPoint(s, c, signature + 1, mu, m);

    ref_ntt(memcpy(s1, s2, sizeof s1), n);
    for (size_t i = 0; i < n; i++) {
        s1[i] = s1[i] * h[i] % Q;
    }
    ref_inv_ntt(s1, n);
    for (size_t i = 0; i < n; i++) {
        s1[i] = ref_centred(c[i] - s1[i]);
    }
    return is_short(s, s1, s2) ? REF_VALID : REF_INVALID;
}
