/* Exact products of integer polynomials: the Gram terms and the target. All is secret. */
#ifndef TERCEL_ENGINE_FIXED_PRODUCTS_IMPL_H
#define TERCEL_ENGINE_FIXED_PRODUCTS_IMPL_H

#include "base/progress.h"
#include "engine/fixed/prime_ntt_impl.h"

#define R_SQUARED_MOD_PRIME 1172168163U

/* The factor whose prime_mul makes up for another one and for an inverse NTT: 2^64 / n. */
FORCE_INLINE vw product_scale(unsigned logn) {
    return prime_mul(vw_splat(1U << (32 - logn)), vw_splat(R_SQUARED_MOD_PRIME));
}

/* Replaces the NTTs of products by their coefficients, as signed integers within PRIME / 2. */
OUT_OF_LINE void recover_integers(residue *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    const vw scale = product_scale(logn);
    inverse_prime_ntt(a, n);
    for (size_t i = 0; i < n; i += VW_LANES) {
        vw_store(a + i, prime_lift(prime_mul(vw_load(a + i), scale) - (PRIME / 2 + 1)) - PRIME / 2);
    }
}

OUT_OF_LINE void transform_polynomial(residue *out, const int8_t *a, size_t n) {
    REPORT_PROGRESS();
    for (size_t i = 0; i < n; i += VW_LANES) {
        uint32_t lanes[VW_LANES];
        for (size_t k = 0; k < VW_LANES; k++) {
            lanes[k] = (uint32_t)a[i + k];
        }
        vw_store(out + i, prime_lift(vw_load(lanes)));
    }
    prime_ntt(out, n);
}

/* The adjoint's NTT is the NTT reversed. */
FORCE_INLINE vw load_adjoint(const residue *a, size_t i, size_t n) {
    return reversed_lanes(vw_load(a + n - VW_LANES - i));
}

/* Where gram_terms leaves its results, in units of n bytes. */
enum { GRAM_MULTIPLIERS = 0, GRAM_A = 8, GRAM_B = 12, GRAM_END = 16 };

/* Fills 4n residues with NTT(f), NTT(F), and the coefficients of a = f f* + g g* and of
 * b = F f* + G g*. Returns nonzero unless f G - g F = q. Each coefficient of those three is below
 * 2^20. */
KERNEL uint32_t gram_terms(residue *out, const tercel_basis *basis, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    residue *f = out, *F = f + n, *g = F + n, *G = g + n;
    transform_polynomial(f, basis->f, n);
    transform_polynomial(F, basis->F, n);
    transform_polynomial(g, basis->g, n);
    transform_polynomial(G, basis->G, n);
    const vw q = prime_mul(vw_splat(Q), vw_splat(1));
    vw difference = vw_splat(0);
    for (size_t i = 0; i < n; i += VW_LANES) {
        const vw big_f = vw_load(F + i), big_g = vw_load(G + i);
        difference |=
            prime_lift(prime_mul(vw_load(f + i), big_g) - prime_mul(vw_load(g + i), big_f)) ^ q;
        vw_store(G + i, prime_add(prime_mul(big_f, load_adjoint(f, i, n)),
                                  prime_mul(big_g, load_adjoint(g, i, n))));
    }
    for (size_t i = 0; i < n / 2; i += VW_LANES) {
        const vw a = prime_add(prime_mul(vw_load(f + i), load_adjoint(f, i, n)),
                               prime_mul(vw_load(g + i), load_adjoint(g, i, n)));
        vw_store(g + i, a);
        vw_store(g + n - VW_LANES - i, reversed_lanes(a));
    }
    recover_integers(g, logn);
    recover_integers(G, logn);
    uint32_t lanes[VW_LANES], invalid = 0;
    vw_store(lanes, difference);
    for (size_t k = 0; k < VW_LANES; k++) {
        invalid |= lanes[k];
    }
    return invalid;
}

/* Coefficients j and j + n/2 become neighbours, as the FFT takes them. */
OUT_OF_LINE void pair_coefficients(residue *pairs, const residue *a, size_t n) {
    for (size_t j = 0; j < n / 2; j++) {
        pairs[2 * j] = a[j];
        pairs[2 * j + 1] = a[j + n / 2];
    }
}

/* x = q quotient + remainder, with the remainder in [0, q), for |x| <= 2^16 q. */
FORCE_INLINE int32_t divide_by_q(int16_t *remainder, int32_t x) {
    const uint32_t positive = (uint32_t)x + (Q << 16);
    const uint32_t quotient = (uint32_t)((uint64_t)positive * ((1ULL << 45) / Q + 1) >> 45);
    *remainder = (int16_t)(positive - quotient * Q);
    return (int32_t)quotient - (1 << 16);
}

/* The NTT of c, centred. */
OUT_OF_LINE void transform_point(residue *out, const int16_t *c, size_t n) {
    for (size_t i = 0; i < n; i++) {
        out[i] = (uint32_t)c[i] + ((PRIME - Q) & sign_mask((uint32_t)(Q_HALF - c[i])));
    }
    prime_ntt(out, n);
}

/* The target is (-c F, c f) / q, for c centred. Writes its floors mod q, and q times the rest, as
 * 2n values each. `multipliers` is NTT(f) and NTT(F), and the scratch has 2n residues. */
OUT_OF_LINE void split_target(int16_t *floors, int16_t *rests, const int16_t *c,
                              const residue *multipliers, unsigned logn, residue *scratch) {
    const size_t n = (size_t)1 << logn;
    residue *t0 = scratch, *t1 = scratch + n;
    transform_point(t0, c, n);
    for (size_t i = 0; i < n; i += VW_LANES) {
        const vw point = vw_load(t0 + i);
        vw_store(t1 + i, prime_mul(point, vw_load(multipliers + i)));
        vw_store(t0 + i, prime_mul(PRIME - point, vw_load(multipliers + n + i)));
    }
    recover_integers(t0, logn);
    recover_integers(t1, logn);
    for (size_t i = 0; i < 2 * n; i++) {
        divide_by_q(&floors[i], divide_by_q(&rests[i], (int32_t)scratch[i]));
    }
    TERCEL_OBSERVE(TERCEL_EVENT_TARGET, rests, 2 * n * sizeof *rests);
}

#endif
