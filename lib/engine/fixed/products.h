/* Exact products of integer polynomials, by an NTT modulo PRIME: the Gram terms and the target.
 * Residues are in [0, PRIME), and all is secret. */
#ifndef TERCEL_ENGINE_FIXED_PRODUCTS_H
#define TERCEL_ENGINE_FIXED_PRODUCTS_H

#include "arch/contract.h"
#include "engine/fixed/tables.h"

#define PRIME_INVERSE 0x88000001U /* mod 2^32 */
#define R_SQUARED_MOD_PRIME 1172168163U

typedef uint32_t MAY_ALIAS residue;

/* sign_mask, without its barriers on cores that select without a branch: they would slow the loops.
 */
#if SIZE_MAX > UINT32_MAX || defined(TERCEL_HAVE_M4)
#define NEGATIVE_MASK(x) ((uint32_t)((int32_t)(x) >> 31))
#else
#define NEGATIVE_MASK(x) sign_mask((uint32_t)(x))
#endif

/* For -PRIME <= x < PRIME. */
ALWAYS_INLINE uint32_t lift(uint32_t x) { return x + (PRIME & NEGATIVE_MASK(x)); }

ALWAYS_INLINE int32_t centred_residue(uint32_t x) {
    return (int32_t)(lift(x - PRIME / 2 - 1) - PRIME / 2);
}

/* a b / 2^32, for any a. */
ALWAYS_INLINE uint32_t prime_mul(uint32_t a, uint32_t b) {
    const uint64_t product = (uint64_t)a * b;
    const uint32_t multiple = (uint32_t)product * PRIME_INVERSE;
    return lift((uint32_t)(product >> 32) - (uint32_t)((uint64_t)multiple * PRIME >> 32));
}

KERNEL void prime_ntt(residue *a, size_t n) {
    for (size_t blocks = 1, len = n / 2; len > 0; blocks *= 2, len /= 2) {
        residue *x = a;
        for (size_t block = 0; block < blocks; block++, x += len) {
            const uint32_t w = tercel_prime_twiddles[blocks + block];
            for (const residue *end = x + len; x < end; x++) {
                const uint32_t u = x[0], v = prime_mul(x[len], w);
                x[0] = lift(u + v - PRIME);
                x[len] = lift(u - v);
            }
        }
    }
}

/* The result is n times too large. A layer's inverse twiddles are its own, negated and reversed. */
KERNEL void inverse_prime_ntt(residue *a, size_t n) {
    for (size_t blocks = n / 2, len = 1; blocks > 0; blocks /= 2, len *= 2) {
        residue *x = a;
        for (size_t block = 0; block < blocks; block++, x += len) {
            const uint32_t w = tercel_prime_twiddles[2 * blocks - 1 - block];
            for (const residue *end = x + len; x < end; x++) {
                const uint32_t u = x[0], v = x[len];
                x[0] = lift(u + v - PRIME);
                x[len] = prime_mul(v - u + PRIME, w);
            }
        }
    }
}

/* The factor whose prime_mul makes up for another one and for an inverse NTT: 2^64 / n. */
ALWAYS_INLINE uint32_t product_scale(unsigned logn) {
    return prime_mul(1U << (32 - logn), R_SQUARED_MOD_PRIME);
}

KERNEL void transform_polynomial(residue *out, const int8_t *a, size_t n) {
    for (size_t i = 0; i < n; i++) {
        out[i] = lift((uint32_t)a[i]);
    }
    prime_ntt(out, n);
}

/* Fills 4n residues with NTT(f), NTT(F), and the coefficients of a = f f* + g g* and of
 * b = F f* + G g*, which still lack product_scale. Returns nonzero unless f G - g F = q. Each
 * coefficient of those three is below 2^20. The adjoint's NTT is the NTT reversed. */
KERNEL uint32_t gram_terms(residue *out, const tercel_basis *basis, size_t n) {
    residue *f = out, *F = f + n, *g = F + n, *G = g + n;
    transform_polynomial(f, basis->f, n);
    transform_polynomial(F, basis->F, n);
    transform_polynomial(g, basis->g, n);
    transform_polynomial(G, basis->G, n);
    uint32_t invalid = 0;
    for (size_t i = 0; i < n; i++) {
        invalid |= lift(prime_mul(f[i], G[i]) - prime_mul(g[i], F[i])) ^ prime_mul(Q, 1);
        G[i] = lift(prime_mul(F[i], f[n - 1 - i]) + prime_mul(G[i], g[n - 1 - i]) - PRIME);
    }
    for (size_t i = 0, k = n - 1; i < k; i++, k--) {
        g[i] = g[k] = lift(prime_mul(f[i], f[k]) + prime_mul(g[i], g[k]) - PRIME);
    }
    inverse_prime_ntt(g, n);
    inverse_prime_ntt(G, n);
    return invalid;
}

/* The integers that such coefficients stand for, as the pairs j and j + n/2. */
KERNEL void pair_coefficients(residue *pairs, const residue *a, unsigned logn) {
    const size_t half = (size_t)1 << (logn - 1);
    const uint32_t scale = product_scale(logn);
    for (size_t j = 0; j < half; j++) {
        pairs[2 * j] = (uint32_t)centred_residue(prime_mul(a[j], scale));
        pairs[2 * j + 1] = (uint32_t)centred_residue(prime_mul(a[j + half], scale));
    }
}

/* x = q quotient + remainder, with the remainder in [0, q), for |x| <= 2^16 q. */
ALWAYS_INLINE int32_t divide_by_q(int16_t *remainder, int32_t x) {
    const uint32_t positive = (uint32_t)x + (Q << 16);
    const uint32_t quotient = (uint32_t)((uint64_t)positive * ((1ULL << 45) / Q + 1) >> 45);
    *remainder = (int16_t)(positive - quotient * Q);
    return (int32_t)quotient - (1 << 16);
}

/* The target is (-c F, c f) / q, for c centred. Writes its floors mod q, and q times the rest, as
 * 2n values each. `multipliers` is NTT(f) and NTT(F), and the scratch has 2n residues. */
KERNEL void split_target(int16_t *floors, int16_t *rests, const int16_t *c,
                         const residue *multipliers, unsigned logn, residue *scratch) {
    const size_t n = (size_t)1 << logn;
    const uint32_t scale = product_scale(logn);
    residue *t0 = scratch, *t1 = scratch + n;
    for (size_t i = 0; i < n; i++) {
        const uint32_t centred = (uint32_t)c[i] - (Q & NEGATIVE_MASK(Q_HALF - c[i]));
        t0[i] = prime_mul(lift(centred), scale);
    }
    prime_ntt(t0, n);
    for (size_t i = 0; i < n; i++) {
        t1[i] = prime_mul(t0[i], multipliers[i]);
        t0[i] = prime_mul(PRIME - t0[i], multipliers[n + i]);
    }
    inverse_prime_ntt(t0, n);
    inverse_prime_ntt(t1, n);
    for (size_t i = 0; i < 2 * n; i++) {
        divide_by_q(&floors[i], divide_by_q(&rests[i], centred_residue(scratch[i])));
    }
    TERCEL_OBSERVE(TERCEL_EVENT_TARGET, rests, 2 * n * sizeof *rests);
}

#endif
