/* Complex numbers whose two parts are neighbours, in memory and in a vector. A vz has VZ_SLOTS of
 * them. Products are fused where the back end can, so this is not the reference's arithmetic. */
#ifndef TERCEL_ARCH_INTERLEAVED_IMPL_H
#define TERCEL_ARCH_INTERLEAVED_IMPL_H

#include "arch/complex_impl.h"

#if VF_LANES > 1

#define VZ_SLOTS (VF_LANES / 2)
typedef vf vz;

#define LANE_OF_SLOT(i, k) ((2 * (k) + (i) % 2) % VF_LANES)
#define LANE_PART(i, part) ((i) / 2 * 2 + (part))
#define LANE_DOUBLED(i, unused) (VZ_SLOTS == 2 ? (i) / 2 * 3 : (i) / 2)
#define LANE_IN_SLOT(i, k) ((i) / 2 == (k) ? VF_LANES + (i) : (i))
#define LANE_IN_PART(i, unused) ((i) % 2 * VF_LANES + (i))
#define LANE_SLOTS_UNZIPPED(i, odd) (((i) / 2 * 4 + 2 * (odd) + (i) % 2) % (2 * VF_LANES))
#define VZ_SHUFFLE(a, b, lane, x) SHUFFLE(vq, a, b, EACH_VF_LANE(lane, x))

FORCE_INLINE vz vz_load(const f64 *in) { return vf_load(in); }
FORCE_INLINE vz vz_load_i16(const int16_t *in) { return vf_load_i16(in); }
FORCE_INLINE void vz_store(f64 *out, vz a) { vf_store(out, a); }
FORCE_INLINE vz vz_splat(f64 x) { return vf_splat(x); }
FORCE_INLINE vz vz_of(f64 re, f64 im) {
    return VZ_SHUFFLE(vf_splat(re), vf_splat(im), LANE_IN_PART, 0);
}
FORCE_INLINE f64 vz_part(vz a, size_t i) { return ((vq)a)[i]; }
/* The same from memory. Without the barriers, GCC takes the floats through integer registers. */
FORCE_INLINE vz vz_load_real(const f64 *in) { return vf_in_order(vf_splat(*in)); }
FORCE_INLINE vz vz_load_parts(const f64 *re, const f64 *im) {
    return VZ_SHUFFLE(vz_load_real(re), vz_load_real(im), LANE_IN_PART, 0);
}

FORCE_INLINE vz vz_swap(vz a) { return vf_swap_pairs(a); }
FORCE_INLINE vz vz_conj(vz a) { return vf_negate_odd(a); }
FORCE_INLINE vz vz_reals(vz a) { return VZ_SHUFFLE(a, a, LANE_PART, 0); }
FORCE_INLINE vz vz_imaginaries(vz a) { return VZ_SHUFFLE(a, a, LANE_PART, 1); }

/* One real for each slot, as both its parts. */
FORCE_INLINE vz vz_load_reals(const f64 *in) {
    const vf all = VZ_SLOTS == 1 ? vf_splat(*in) : vf_load_repeat(in, VZ_SLOTS > 1 ? VZ_SLOTS : 2);
    return VZ_SHUFFLE(all, all, LANE_DOUBLED, 0);
}

/* Slot k in every slot; and a with the slot k of b. Both are for a constant k. */
FORCE_INLINE vz vz_repeat(vz a, size_t k) {
    return k == 0   ? VZ_SHUFFLE(a, a, LANE_OF_SLOT, 0)
           : k == 1 ? VZ_SHUFFLE(a, a, LANE_OF_SLOT, 1)
           : k == 2 ? VZ_SHUFFLE(a, a, LANE_OF_SLOT, 2)
                    : VZ_SHUFFLE(a, a, LANE_OF_SLOT, 3);
}

FORCE_INLINE vz vz_insert(vz a, vz b, size_t k) {
    return k == 0   ? b
           : k == 1 ? VZ_SHUFFLE(a, b, LANE_IN_SLOT, 1)
           : k == 2 ? VZ_SHUFFLE(a, b, LANE_IN_SLOT, 2)
                    : VZ_SHUFFLE(a, b, LANE_IN_SLOT, 3);
}

/* Slot j of vector k becomes slot k of vector j. */
FORCE_INLINE void vz_transpose(vz v[VZ_SLOTS]) {
    UNROLL
    for (size_t round = 1; round < VZ_SLOTS; round *= 2) {
        vz moved[VZ_SLOTS];
        UNROLL
        for (size_t k = 0; 2 * k + 1 < VZ_SLOTS; k++) {
            moved[k] = VZ_SHUFFLE(v[2 * k], v[2 * k + 1], LANE_SLOTS_UNZIPPED, 0);
            moved[VZ_SLOTS / 2 + k] = VZ_SHUFFLE(v[2 * k], v[2 * k + 1], LANE_SLOTS_UNZIPPED, 1);
        }
        UNROLL
        for (size_t k = 0; k < VZ_SLOTS; k++) {
            v[k] = moved[k];
        }
    }
}

FORCE_INLINE vz vz_add(vz a, vz b) { return vf_add(a, b); }
FORCE_INLINE vz vz_sub(vz a, vz b) { return vf_sub(a, b); }
FORCE_INLINE vz vz_neg(vz a) { return vf_neg(a); }
FORCE_INLINE vz vz_round(vz a) { return vf_round(a); }
FORCE_INLINE vz vz_by_parts(vz a, vz b) { return vf_mul(a, b); }
FORCE_INLINE vz vz_by_parts_add(vz a, vz b, vz c) { return vf_mul_add(a, b, c); }

#else

#define VZ_SLOTS 1
typedef vc vz;

FORCE_INLINE vz vz_load(const f64 *in) { return (vz){vf_load(in), vf_load(in + 1)}; }
FORCE_INLINE vz vz_load_i16(const int16_t *in) {
    return (vz){vf_load_i16(in), vf_load_i16(in + 1)};
}
FORCE_INLINE void vz_store(f64 *out, vz a) { vc_put(slots_at(out, 1), 0, a, true); }
FORCE_INLINE vz vz_of(f64 re, f64 im) { return (vz){vf_splat(re), vf_splat(im)}; }
FORCE_INLINE vz vz_splat(f64 x) { return vz_of(x, x); }
FORCE_INLINE f64 vz_part(vz a, size_t i) { return vf_first(i == 0 ? a.re : a.im); }
FORCE_INLINE vz vz_load_real(const f64 *in) { return vz_splat(*in); }
FORCE_INLINE vz vz_load_parts(const f64 *re, const f64 *im) { return vz_of(*re, *im); }
FORCE_INLINE vz vz_swap(vz a) { return (vz){a.im, a.re}; }
FORCE_INLINE vz vz_conj(vz a) { return vc_conj(a); }
FORCE_INLINE vz vz_reals(vz a) { return (vz){a.re, a.re}; }
FORCE_INLINE vz vz_imaginaries(vz a) { return (vz){a.im, a.im}; }
FORCE_INLINE vz vz_load_reals(const f64 *in) { return vz_splat(*in); }
FORCE_INLINE vz vz_repeat(vz a, MAYBE_UNUSED size_t k) { return a; }
FORCE_INLINE vz vz_insert(MAYBE_UNUSED vz a, vz b, MAYBE_UNUSED size_t k) { return b; }
FORCE_INLINE void vz_transpose(MAYBE_UNUSED vz v[VZ_SLOTS]) {}
FORCE_INLINE vz vz_add(vz a, vz b) { return vc_add(a, b); }
FORCE_INLINE vz vz_sub(vz a, vz b) { return vc_sub(a, b); }
FORCE_INLINE vz vz_neg(vz a) { return (vz){vf_neg(a.re), vf_neg(a.im)}; }
FORCE_INLINE vz vz_round(vz a) { return (vz){vf_round(a.re), vf_round(a.im)}; }
FORCE_INLINE vz vz_by_parts(vz a, vz b) { return (vz){vf_mul(a.re, b.re), vf_mul(a.im, b.im)}; }
FORCE_INLINE vz vz_by_parts_add(vz a, vz b, vz c) {
    return (vz){vf_mul_add(a.re, b.re, c.re), vf_mul_add(a.im, b.im, c.im)};
}

#endif

FORCE_INLINE vz vz_times_i(vz a) { return vz_swap(vz_conj(a)); }

/* x w, or x conj(w). The products with the real part of w are the fused ones. */
FORCE_INLINE vz vz_mul(vz x, vz w, bool conjugate) {
#ifdef OWN_vf_fma_alternating
    return vf_fma_alternating(x, vz_reals(w), vz_by_parts(vz_swap(x), vz_imaginaries(w)),
                              conjugate);
#else
    const vz crossed = vz_conj(vz_imaginaries(w));
    return vz_by_parts_add(x, vz_reals(w),
                           vz_by_parts(vz_swap(x), conjugate ? crossed : vz_neg(crossed)));
#endif
}

/* The same for a constant w. */
FORCE_INLINE vz vz_mul_constant(vz x, f64 re, f64 im) {
    return vz_by_parts_add(x, vz_splat(re), vz_by_parts(vz_swap(x), vz_of(im ^ (f64)1 << 63, im)));
}

#endif
