/* The secret is a basis with f G - g F = 1, and the public key is the top of its Gram matrix:
 * q00 = f f* + g g* and q01 = F f* + G g*, where a*(x) = a(1/x). */
#include "encoding.h"
#include "sampling.h"
#include "solve.h"
#include "spectrum.h"

/* The reference verifier divides by q00 modulo these. Both are 1 mod 2048. */
static const uint32_t verifier_primes[] = {2147473409, 2147389441};

typedef struct {
    int32_t F[HAWK_MAX_N], G[HAWK_MAX_N], q00[HAWK_MAX_N], q01[HAWK_MAX_N], q11[HAWK_MAX_N];
} solution;

static uint32_t multiply_mod(uint64_t a, uint32_t b, uint32_t p) { return (uint32_t)(a * b % p); }

static uint32_t power_mod(uint32_t base, uint32_t exponent, uint32_t p) {
    uint32_t result = 1;
    for (; exponent != 0; exponent >>= 1, base = multiply_mod(base, base, p)) {
        result = exponent & 1 ? multiply_mod(result, base, p) : result;
    }
    return result;
}

/* Whether a has no zero among its values at the roots of x^n + 1, the odd powers of psi. */
static bool invertible_mod(const int32_t *a, size_t n, uint32_t p) {
    uint32_t nonresidue = 2;
    while (power_mod(nonresidue, p / 2, p) == 1) {
        nonresidue++;
    }
    uint32_t values[HAWK_MAX_N], psi = power_mod(nonresidue, p / (2 * (uint32_t)n), p), twist = 1;
    for (size_t i = 0; i < n; i++, twist = multiply_mod(twist, psi, p)) {
        values[i] = multiply_mod((uint64_t)((int64_t)a[i] + p), twist, p);
    }
    for (size_t half = n / 2; half > 0; half /= 2) {
        psi = multiply_mod(psi, psi, p);
        twist = 1;
        for (size_t j = 0; j < half; j++, twist = multiply_mod(twist, psi, p)) {
            for (size_t i = j; i + half < n; i += 2 * half) {
                const uint32_t x = values[i], y = values[i + half];
                values[i] = (x + y) % p;
                values[i + half] = multiply_mod(x + p - y, twist, p);
            }
        }
    }
    for (size_t i = 0; i < n; i++) {
        if (values[i] == 0) {
            return false;
        }
    }
    return true;
}

static bool is_odd_and_long(const hawk_parameters *set, const int8_t *f, const int8_t *g) {
    int32_t f_sum = 0, g_sum = 0, squared_norm = 0;
    for (size_t i = 0; i < set->n; i++) {
        f_sum += f[i];
        g_sum += g[i];
        squared_norm += f[i] * f[i] + g[i] * g[i];
    }
    return (f_sum & g_sum & 1) != 0 && squared_norm >= set->shortest_basis;
}

/* The constant term of 1/q00, which sets the chance that a verifier rounds wrongly. */
static double inverse_term(const spectrum *f, const spectrum *g, size_t slots) {
    double sum = 0;
    for (size_t j = 0; j < slots; j++) {
        sum += 1 / (slot_norm(slot_get(f, j, slots)) + slot_norm(slot_get(g, j, slots)));
    }
    return sum / (double)slots;
}

/* From F, finds G = (1 + g F)/f and the Gram matrix. Destroys f and g. */
static void complete(const hawk_parameters *set, solution *key, spectrum *f, spectrum *g) {
    const size_t slots = set->n / 2;
    spectrum F, G;
    spectrum_from(set, &F, key->F);
    for (size_t j = 0; j < slots; j++) {
        const slot fj = slot_get(f, j, slots), gj = slot_get(g, j, slots);
        const slot Fj = slot_get(&F, j, slots);
        const slot f_inverse = slot_scale(slot_conjugate(fj), 1 / slot_norm(fj));
        const slot Gj = slot_multiply(slot_add((slot){1, 0}, slot_multiply(gj, Fj)), f_inverse);
        slot_set(&G, j, slots, Gj);
        slot_set(f, j, slots, (slot){slot_norm(fj) + slot_norm(gj), 0});
        slot_set(
            g, j, slots,
            slot_add(slot_multiply(Fj, slot_conjugate(fj)), slot_multiply(Gj, slot_conjugate(gj))));
        slot_set(&F, j, slots, (slot){slot_norm(Fj) + slot_norm(Gj), 0});
    }
    spectrum_round(set, key->G, &G);
    spectrum_round(set, key->q00, f);
    spectrum_round(set, key->q01, g);
    spectrum_round(set, key->q11, &F);
}

static bool below_power_of_two(const int32_t *a, size_t count, unsigned bits) {
    return all_within(a, count, 1 - (1 << bits), (1 << bits) - 1);
}

static bool is_usable(const hawk_parameters *set, const solution *key) {
    return below_power_of_two(key->q00, 1, 15) &&
           below_power_of_two(key->q00 + 1, set->n - 1, set->q00.high) &&
           below_power_of_two(key->q01, set->n, set->q01.high) &&
           below_power_of_two(key->q11 + 1, set->n - 1, set->q11_bits) &&
           invertible_mod(key->q00, set->n, verifier_primes[0]) &&
           invertible_mod(key->q00, set->n, verifier_primes[1]);
}

bool hawk_key_from_seed(const hawk_parameters *set, uint8_t *private_key, uint8_t *public_key,
                        const uint8_t *seed) {
    const size_t n = set->n;
    int8_t fg[2 * HAWK_MAX_N];
    hawk_expand(set, fg, seed);
    if (!is_odd_and_long(set, fg, fg + n)) {
        return false;
    }

    spectrum basis[2];
    for (size_t which = 0; which < 2; which++) {
        ntru_kernels_of(tercel_backend_in_use())->from_small(basis[which].bits, fg + which * n, n);
        ntru_kernels_of(tercel_backend_in_use())->fft(basis[which].bits, set->logn);
    }
    solution key;
    if (inverse_term(&basis[0], &basis[1], n / 2) >= set->largest_inverse ||
        !hawk_solve(set, key.F, fg)) {
        return false;
    }
    complete(set, &key, &basis[0], &basis[1]);
    if (!is_usable(set, &key) || !hawk_encode_public_key(set, public_key, key.q00, key.q01)) {
        return false;
    }

    uint8_t *parities = private_key + set->seed_len;
    memcpy(private_key, seed, set->seed_len);
    hawk_pack_parities(parities, key.F, n);
    hawk_pack_parities(parities + n / 8, key.G, n);
    hawk_hash(parities + n / 4, set->hash_len, public_key, set->public_key_len, NULL, 0);
    return true;
}

void hawk_keygen(const hawk_parameters *set, uint8_t *private_key, uint8_t *public_key,
                 hawk_random *random) {
    uint8_t seed[HAWK_MAX_SEED_BYTES];
    do {
        random(seed, set->seed_len);
    } while (!hawk_key_from_seed(set, private_key, public_key, seed));
}
