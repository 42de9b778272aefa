/* From a private key's polynomials to its Gram matrix, with the checks that need the FFT. */
#ifndef TERCEL_ENGINE_BINARY64_GRAM_IMPL_H
#define TERCEL_ENGINE_BINARY64_GRAM_IMPL_H

#include "arch/newton_impl.h"
#include "engine/binary64/fft_by_three_impl.h"

#define Q_BITS 0x40C8008000000000U
#define INVERSE_Q_BITS 0x3F1554E39097A782U

/* The key generator's bound on the squared Gram-Schmidt norm, 1.17^2 q, over q^2. It is raised by
 * 2^-32 of itself, since that test rounds differently. */
#define INVERSE_SUM_BOUND_BITS 0x3F1D33692D8C2283U

static void fft_of_small(f64 *out, const int8_t *in, unsigned logn, bool negate) {
    for (size_t i = 0; i < (size_t)1 << logn; i += VF_LANES) {
        vf x = vf_load_i8(in + i);
        vf_store(out + i, negate ? vf_neg(x) : x);
    }
    fft(out, logn);
}

FORCE_INLINE vf sum_of_lanes(vf a) {
    f64 lanes[VF_LANES];
    vf_store(lanes, a);
    vf sum = vf_splat(lanes[0]);
    for (size_t i = 1; i < VF_LANES; i++) {
        sum = vf_add(sum, vf_splat(lanes[i]));
    }
    return sum;
}

/* Writes b01 = -FFT(f) and b11 = -FFT(F), and the Gram matrix: B, and in `diagonal` the real A and
 * then the real C. Each array has n floats. False if the basis is not valid:
 *  - f G - g F is a multiple of q, so either it is q or some slot is off by at least q;
 *  - the squared Gram-Schmidt norm is q^2 (2 / n) times the sum of 1 / A. */
OUT_OF_LINE bool gram_matrix(f64 *b01, f64 *b11, f64 *off_diagonal, f64 *diagonal,
                             const tercel_basis *basis, unsigned logn) {
    const size_t count = (size_t)1 << (logn - 1);
    fft_of_small(diagonal, basis->g, logn, false);
    fft_of_small(b01, basis->f, logn, true);
    fft_of_small(off_diagonal, basis->G, logn, false);
    fft_of_small(b11, basis->F, logn, true);

    const vf one = vf_splat(ONE_BITS);
    vf inverse_sum = vf_splat(0);
    uint32_t valid = ALL_LANES;
    for (size_t i = 0; i < count; i += VF_LANES) {
        vc g = vc_get(slots_at(diagonal, count), i, true);
        vc f = vc_get(slots_at(b01, count), i, true);
        vc G = vc_get(slots_at(off_diagonal, count), i, true);
        vc F = vc_get(slots_at(b11, count), i, true);
        vf a = vf_add(vc_norm(g), vc_norm(f)), c = vf_add(vc_norm(G), vc_norm(F));
        vc_put(slots_at(diagonal, count), i, (vc){a, c}, true);
        vc_put(slots_at(off_diagonal, count), i, vc_add(vc_mul_conj(g, G), vc_mul_conj(f, F)),
               true);

        vc error = vc_sub(vc_mul(g, F), vc_mul(f, G)); /* both f and F are negated */
        error.re = vf_sub(error.re, vf_splat(Q_BITS));
        valid &= vf_less(vc_norm(error), one);
        inverse_sum =
            vf_add(inverse_sum, FLOATS_ARE_IN_HARDWARE ? vf_reciprocal(a) : vf_div(one, a));
    }
    vf mean = vf_scale(sum_of_lanes(inverse_sum), 1 - (int)logn);
    valid &= vf_less(mean, vf_splat(INVERSE_SUM_BOUND_BITS));
    /* Public: the same for every valid key. */
    return declassify_is_zero(valid ^ ALL_LANES);
}

/* The proofs assume this. */
/*@ requires \valid((uint8_t *)memory + (0 .. (32 << logn) - 1));
    assigns \result, ((uint8_t *)memory)[0 .. (32 << logn) - 1] \from \nothing;
    ensures \result == 0 || \result == 1; */
KERNEL bool check_basis(const tercel_basis *basis, unsigned logn, void *memory) {
    f64 *scratch = memory;
    const size_t n = (size_t)1 << logn;
    return gram_matrix(scratch, scratch + n, scratch + 2 * n, scratch + 3 * n, basis, logn);
}

/* A leaf's lambda times its mirror image's is q / sigma^2. Nonzero unless it is, to about 2^-28:
 * one wrong leaf that stayed in a prepared key would give the key away. */
FORCE_INLINE vq mirror_error(vf lambda, vf image, f64 inverse_sigma) {
    const vf wanted =
        vf_mul(vf_mul(vf_splat(Q_BITS), vf_splat(inverse_sigma)), vf_splat(inverse_sigma));
    return (vf_bits(vf_mul(lambda, image)) - vf_bits(wanted) + (1U << 24)) >> 25;
}

#endif
