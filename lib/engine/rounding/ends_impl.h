/* What comes before, between and after the two walks. All is secret.
 *
 * The target is (-c F, c f) / q, of which only the fractions matter. With u1 and r0 the walks'
 * remainders and L = (F f* + G g*) / a, the second walk's correction is u1 L, and
 * s2 = -r0 f + u1 (L f - F). */
#ifndef TERCEL_ENGINE_ROUNDING_ENDS_IMPL_H
#define TERCEL_ENGINE_ROUNDING_ENDS_IMPL_H

#include "engine/rounding/walk_impl.h"

/* Row r has the coefficients of a block: r + j n/8 and n/2 more, for j from 0 to 3. */
FORCE_INLINE void rows_of_targets(int16_t *rows, const int16_t *coefficients, size_t n) {
    for (size_t r = 0; r < n / 8; r += VS_LANES) {
        vs v[8];
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            v[k] = vs_load(coefficients + r + k / 2 * (n / 8) + k % 2 * (n / 2));
        }
#if VS_LANES > 1
        UNROLL
        for (size_t round = 0; round < 3; round++) {
            vs zipped[8];
            UNROLL
            for (size_t k = 0; k < 4; k++) {
                zipped[2 * k] = v[k];
                zipped[2 * k + 1] = v[k + 4];
                vs_zip(&zipped[2 * k], &zipped[2 * k + 1]);
            }
            UNROLL
            for (size_t k = 0; k < 8; k++) {
                v[k] = zipped[k];
            }
        }
#endif
        UNROLL
        for (size_t k = 0; k < 8; k++) {
            vs_store(rows + 8 * r + k * VS_LANES, v[k]);
        }
    }
}

/* c f for the first walk and then -c F, centred mod q. The scratch has 2n values. */
NEVER_INLINE static void make_fractions(int16_t *rows, const tercel_sampling *item, unsigned logn,
                                        int16_t *scratch) {
    const tercel_backend *backend = item->generator->backend;
    const size_t n = (size_t)1 << logn;
    memcpy(rows, item->point, n * sizeof *rows);
    backend->ntt(rows, logn);
    for (size_t walk = 0; walk < 2; walk++) {
        backend->ring_multiply(scratch + walk * n, rows, item->ring + (1 + walk) * n, n);
        backend->inverse_ntt(scratch + walk * n, logn);
    }
    backend->ring_scale(scratch, scratch, R_MOD_Q, 2 * n);
    for (size_t walk = 0; walk < 2; walk++) {
        rows_of_targets(rows + walk * n, scratch + walk * n, n);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_TARGET, rows, 2 * n * sizeof *rows);
}

/* Slot j of the FFT is slot rev(j) in natural order. This copies n/2 slots from one order to the
 * other. In natural order a slot is `parts` neighbouring floats; in the FFT's they are n/2 apart.
 */
FORCE_INLINE void reorder(f64 *out, const f64 *in, size_t n, size_t parts, bool to_natural) {
    static const uint8_t reversed[32] = {0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
                                         1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31};
    const size_t groups = n / 32;
    for (size_t group = 0; group < groups; group++) {
        const size_t first = reversed[group] >> (n == 512);
        UNROLL
        for (size_t i = 0; i < 16 * parts; i++) {
            const size_t natural = (16 * group + i / parts) * parts + i % parts;
            const size_t fft = first + reversed[i / parts] / 2 * groups + i % parts * (n / 2);
            out[to_natural ? natural : fft] = in[to_natural ? fft : natural];
        }
    }
}

FORCE_INLINE void reorder_either_size(f64 *out, const f64 *in, size_t n, size_t parts,
                                      bool to_natural) {
    n == 512 ? reorder(out, in, 512, parts, to_natural) : reorder(out, in, 1024, parts, to_natural);
}

OUT_OF_LINE void reals_to_natural(f64 *out, const f64 *in, size_t n) {
    reorder_either_size(out, in, n, 1, true);
}
OUT_OF_LINE void slots_to_natural(f64 *out, const f64 *in, size_t n) {
    reorder_either_size(out, in, n, 2, true);
}
OUT_OF_LINE void slots_from_natural(f64 *out, const f64 *in, size_t n) {
    reorder_either_size(out, in, n, 2, false);
}

/* Four arrays of n floats, in the FFT's order. */
typedef struct {
    f64 *minus_f, *factor; /* of r0 and of u1 in s2 */
    f64 *L, *a;            /* a is the first half of its array */
} root_terms;

/* False if the basis is not valid. */
static bool make_root_terms(const root_terms *root, const tercel_basis *basis, unsigned logn) {
    const size_t count = (size_t)1 << (logn - 1);
    const bool valid = gram_matrix(root->minus_f, root->factor, root->L, root->a, basis, logn);
    const slot_array factor = slots_at(root->factor, count), L = slots_at(root->L, count);
    for (size_t i = 0; i < count; i += VF_LANES) {
        const vc ratio =
            vc_mul_real(vc_conj(vc_get(L, i, true)), vf_reciprocal(vf_load(root->a + i)));
        const vc minus_f = vc_get(slots_at(root->minus_f, count), i, true);
        vc_put(L, i, ratio, true);
        vc_put(factor, i, vc_sub(vc_get(factor, i, true), vc_mul(ratio, minus_f)), true);
    }
    return valid;
}

/* out = u1 L, all in natural order. */
FORCE_INLINE void turn_at_the_root(f64 *out, const f64 *u1, const f64 *L, size_t n) {
    EACH_VECTOR(i, n) { vz_store(out + i, vz_mul(vz_load(u1 + i), vz_load(L + i), false)); }
}

/* out = x y, plus what it holds if asked, in the FFT's order. */
FORCE_INLINE void multiply_slots(f64 *out, const f64 *x, const f64 *y, size_t n, bool add) {
    for (size_t i = 0; i < n / 2; i += VF_LANES) {
        const vc product =
            vc_mul(vc_get(slots_at(x, n / 2), i, true), vc_get(slots_at(y, n / 2), i, true));
        vc_put(slots_at(out, n / 2), i,
               add ? vc_add(product, vc_get(slots_at(out, n / 2), i, true)) : product, true);
    }
}

/* The coefficients of these slots, which it overwrites, rounded to `bits` places after the point.
 */
OUT_OF_LINE void round_coefficients(int16_t *out, f64 *values, unsigned logn, unsigned bits) {
    const vf shift = vf_splat(ROUNDING_SHIFT_BITS - ((f64)bits << 52));
    inverse_fft(values, logn);
    for (size_t i = 0; i < (size_t)1 << logn; i += VS_LANES) {
#if VS_LANES > 1
        vs v[4];
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            v[k] = (vs)vf_add(vf_load(values + i + k * VF_LANES), shift);
        }
        vs_unzip(&v[0], &v[1]);
        vs_unzip(&v[2], &v[3]);
        vs_unzip(&v[0], &v[2]);
        vs_store(out + i, v[0]);
#else
        out[i] = (int16_t)vf_first(vf_add(vf_load(values + i), shift));
#endif
    }
}

#endif
