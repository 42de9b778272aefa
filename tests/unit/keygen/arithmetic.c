/* The solver's big integers, on every back end, against plain arithmetic modulo a prime. */
#include <math.h>

#include "harness.h"
#include "ntru/bezout.h"

#define PRIME 2147483629
#define LIMB ((int64_t)1 << BIGPOLY_LIMB_BITS)

static _Alignas(64) uint8_t memory[1 << 17];

static int64_t reduced(int64_t x) { return (x % PRIME + PRIME) % PRIME; }

static int64_t residue(const bigpoly *a, size_t i) {
    int64_t value = 0;
    for (size_t l = a->len; l-- > 0;) {
        const int32_t limb = a->limbs[l * a->n + i];
        CHECK(l == a->len - 1 || (limb >= 0 && limb < LIMB));
        value = reduced(value * LIMB + limb);
    }
    return value;
}

/* Half of the limbs are extreme, so that carries run far. */
static bigpoly random_poly(tercel_arena *arena, size_t n, size_t len, unsigned top_bits) {
    const bigpoly a = bigpoly_take(arena, n, len);
    for (size_t i = 0; i < n * len; i++) {
        const uint64_t choice = next_random();
        const uint32_t bits = choice & 1 ? (uint32_t)(choice >> 32) : 0 - (uint32_t)(choice >> 63);
        a.limbs[i] = i < n * (len - 1) ? (int32_t)(bits & BIGPOLY_LIMB_MASK)
                                       : (int32_t)bits >> (32 - top_bits);
    }
    return a;
}

static void test_product(const tercel_backend *backend, size_t n, size_t stride, size_t b_len) {
    tercel_arena arena = arena_over(memory, sizeof memory);
    const size_t a_len = 1 + next_random() % (n <= 2 ? 40 : 4);
    const size_t shift = next_random() % 2 ? next_random() % 60 : 0;
    const bigpoly a = random_poly(&arena, n / stride, a_len, BIGPOLY_LIMB_BITS);
    const bigpoly b = random_poly(&arena, n, b_len, b_len == 1 && n <= 64 ? 32 : BIGPOLY_LIMB_BITS);
    const bigpoly sum = random_poly(&arena, n, a_len + b_len + 3, BIGPOLY_LIMB_BITS);
    for (size_t i = 0; i < n; i++) {
        b.limbs[i] += b.limbs[i] == INT32_MIN; /* it has no negative */
    }

    int64_t expected[MAX_DEGREE];
    for (size_t i = 0; i < n; i++) {
        expected[i] = residue(&sum, i);
    }
    for (size_t j = 0; j < a.n; j++) {
        const int64_t term = reduced(residue(&a, j) * reduced((int64_t)1 << shift));
        for (size_t i = 0; i < n; i++) {
            const size_t power = stride * j + i;
            const int64_t sign = (power >= n) != (i % 2 == 1) ? -1 : 1;
            expected[power % n] = reduced(expected[power % n] + sign * term * residue(&b, i));
        }
    }

    const bigpoly_rotations factor = tercel_bigpoly_rotations(&arena, &b, 1, -1);
    seeded_kernels_of(backend)->multiply_add(&sum, &a, &factor, shift);
    for (size_t i = 0; i < n; i++) {
        CHECK(residue(&sum, i) == expected[i]);
    }
}

/* Bit by bit, and by the specification's words. */
static double top_words(const bigpoly *a, size_t i, size_t words) {
    const size_t first = words > 10 ? words - 10 : 0;
    int64_t word[10] = {0};
    for (size_t at = 31 * first; at < 31 * words; at++) {
        const size_t l = min_size(at / BIGPOLY_LIMB_BITS, a->len - 1);
        const int64_t bit = a->limbs[l * a->n + i] >> min_size(at - l * BIGPOLY_LIMB_BITS, 31) & 1;
        word[at / 31 - first] |= bit << at % 31;
    }
    const bool negative = word[words - first - 1] >> 30;
    double sum = 0;
    for (size_t j = 0, borrow = 0; j < words - first; j++) {
        const int64_t size = negative ? -word[j] - (int64_t)borrow : word[j];
        borrow = size < 0;
        /* One rounding, even where doubles are evaluated with more precision. */
        sum = fma((double)(size & INT32_MAX), ldexp(1, (int)(31 * j)), sum);
    }
    return negative ? -sum : sum;
}

static void test_top_words(const tercel_backend *backend, size_t n, size_t words) {
    tercel_arena arena = arena_over(memory, sizeof memory);
    const size_t roomy = (31 * words + 24) / 25;
    const size_t len = words <= 5 ? 1 + next_random() % roomy : roomy;
    const bigpoly a = random_poly(&arena, n, len, 32);
    f64 *floats = arena_take(&arena, n * sizeof(f64));
    seeded_kernels_of(backend)->top_words(floats, &a, words);
    for (size_t i = 0; i < n; i++) {
        double found;
        memcpy(&found, &floats[i], sizeof found);
        CHECK(found == top_words(&a, i, words));
    }
}

static void test_copy(size_t len, size_t new_len) {
    tercel_arena arena = arena_over(memory, sizeof memory);
    const bigpoly a = random_poly(&arena, 4, len, 32), out = bigpoly_take(&arena, 4, new_len);
    const bigpoly wrapped = tercel_bigpoly_wrap(&a, 1 + next_random() % (25 * new_len + 7));
    tercel_bigpoly_copy(&out, &wrapped);
    for (size_t i = 0; i < 4; i++) {
        CHECK(residue(&out, i) == residue(&wrapped, i));
    }
}

static bigpoly power_of_two_plus(tercel_arena *arena, size_t len, size_t exponent, int32_t addend) {
    const bigpoly a = bigpoly_take(arena, 1, len);
    tercel_bigpoly_clear(&a);
    a.limbs[exponent / BIGPOLY_LIMB_BITS] = 1 << exponent % BIGPOLY_LIMB_BITS;
    a.limbs[0] += addend;
    for (size_t l = 0; l + 1 < len; l++) {
        a.limbs[l + 1] += a.limbs[l] >> BIGPOLY_LIMB_BITS;
        a.limbs[l] &= BIGPOLY_LIMB_MASK;
    }
    return a;
}

/* gcd(2^a - 1, 2^b - 1) = 2^gcd(a, b) - 1, and these take many more steps than random numbers. */
static void test_bezout(size_t bits, size_t a, size_t b) {
    tercel_arena arena = arena_over(memory, sizeof memory);
    const size_t len = (bits + 24) / 25;
    const bigpoly f = power_of_two_plus(&arena, len, a, -1);
    const bigpoly g = power_of_two_plus(&arena, len, b, -1);
    const bigpoly F = bigpoly_take(&arena, 1, len), G = bigpoly_take(&arena, 1, len);
    while (b != 0) {
        const size_t rest = a % b;
        a = b;
        b = rest;
    }
    CHECK(tercel_ntru_bezout(&F, &G, &f, &g, bits, arena) == (a == 1));
    if (a == 1) {
        CHECK(reduced(residue(&f, 0) * residue(&G, 0) - residue(&g, 0) * residue(&F, 0)) == Q);
        CHECK(G.limbs[len - 1] >= 0);
    }
}

int main(void) {
    const tercel_backend *backend;
    for (size_t index = 0; (backend = usable_backend(index)) != NULL; index++) {
        for (size_t n = 1; n <= 256; n *= 2) {
            for (size_t round = 0; round < (n <= 16 ? 140U : 3U); round++) {
                const size_t b_len = 1 + (n == 1 ? round : round % 3);
                test_product(backend, n, 1, b_len);
                test_product(backend, n < 2 ? 2 : n, 2, b_len);
                test_top_words(backend, n, 1 + round % 30);
            }
        }
    }
    for (size_t round = 0; round < 1000; round++) {
        test_copy(1 + round % 5, 1 + round / 5 % 5);
    }
    for (size_t round = 0; round < 300; round++) {
        const size_t bits = round < 20 ? 31 * 106 : 31 * (1 + round % 12), most = bits - 15;
        test_bezout(bits, round % 7 == 0 ? most : 1 + next_random() % most,
                    round % 5 == 0 ? most - 1 : 1 + next_random() % most);
    }
    puts("keygen: big integers ok");
    return 0;
}
