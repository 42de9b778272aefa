/* With u = q01 w1 / q00, the verifier recovers the w0 of parity h0 nearest to -u. The squared
 * length of (w0, w1) in the secret basis is the constant term of q00 |w0 + u|^2 + |w1|^2 / q00. */
#include "encoding.h"
#include "sampling.h"
#include "spectrum.h"

/* Sets u, and returns the slots' sum of |w1|^2 / q00; or -1 unless q00 is positive definite. */
static double project(spectrum *u, const spectrum *q00, const spectrum *w1, size_t slots) {
    double terms[HAWK_MAX_N / 2], sum = 0;
    for (size_t j = 0; j < slots; j++) {
        if (q00->parts[j] <= 0) {
            return -1;
        }
    }
    for (size_t j = 0; j < slots; j++) {
        const double inverse = 1 / q00->parts[j];
        const slot w = slot_get(w1, j, slots);
        slot_set(u, j, slots, slot_scale(slot_multiply(slot_get(u, j, slots), w), inverse));
        terms[j] = slot_norm(w) * inverse;
    }
    for (size_t j = 0; j < slots; j++) {
        sum += terms[j];
    }
    return sum;
}

/* w0 = h0 - 2 s0, where s0 is (h0 + u)/2, rounded. False if s0 is out of range. */
static bool recover(const hawk_parameters *set, spectrum *w0, const spectrum *u,
                    const int16_t *h0) {
    const size_t n = set->n;
    int32_t s0[HAWK_MAX_N];
    memcpy(w0->parts, u->parts, n * sizeof(double));
    ntru_kernels_of(tercel_backend_in_use())->inverse_fft(w0->bits, set->logn);
    for (size_t i = 0; i < n; i++) {
        w0->parts[i] += h0[i];
    }
    ntru_kernels_of(tercel_backend_in_use())->round(s0, w0->bits, n, 1);
    if (!all_within(s0, n, -(1 << set->s0_bits), (1 << set->s0_bits) - 1)) {
        return false;
    }
    for (size_t i = 0; i < n; i++) {
        w0->parts[i] = h0[i] - 2 * s0[i];
    }
    ntru_kernels_of(tercel_backend_in_use())->fft(w0->bits, set->logn);
    return true;
}

bool hawk_verify(const hawk_parameters *set, const uint8_t *signature, size_t signature_len,
                 const uint8_t *public_key, const uint8_t *message, size_t message_len) {
    const size_t n = set->n, slots = n / 2;
    int32_t q00[HAWK_MAX_N], q01[HAWK_MAX_N], w1[HAWK_MAX_N];
    if (signature_len != set->signature_len || !hawk_decode_signature(set, w1, signature) ||
        !hawk_decode_public_key(set, q00, q01, public_key)) {
        return false;
    }

    uint8_t key_hash[HAWK_MAX_HASH_BYTES], digest[HAWK_DIGEST_BYTES];
    int16_t h[2 * HAWK_MAX_N];
    hawk_hash(key_hash, set->hash_len, public_key, set->public_key_len, NULL, 0);
    hawk_hash(digest, sizeof digest, message, message_len, key_hash, set->hash_len);
    hawk_hash_to_parities(set, h, digest, signature);
    for (size_t i = 0; i < n; i++) {
        w1[i] = h[n + i] - 2 * w1[i];
    }
    if (hawk_leading_sign(w1, n) != 1) {
        return false;
    }

    spectrum q00_hat, u, w;
    spectrum_from(set, &q00_hat, q00);
    spectrum_from(set, &u, q01);
    spectrum_from(set, &w, w1);
    double sum = project(&u, &q00_hat, &w, slots);
    if (sum < 0 || !recover(set, &w, &u, h)) {
        return false;
    }
    for (size_t j = 0; j < slots; j++) {
        const slot error = slot_add(slot_get(&w, j, slots), slot_get(&u, j, slots));
        sum += q00_hat.parts[j] * slot_norm(error);
    }
    return sum / (double)slots < set->longest_signature + 0.5;
}
