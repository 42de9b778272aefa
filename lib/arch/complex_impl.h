/* Complex arithmetic on vectors of slots, rounded exactly as the specification writes it.
 *
 * Loops over slots are "wide" when they move VF_LANES slots a step. Arrays too short for that take
 * the same code "narrow": one slot a step, repeated in every lane. */
#ifndef TERCEL_ARCH_COMPLEX_IMPL_H
#define TERCEL_ARCH_COMPLEX_IMPL_H

#include "arch/contract.h"

#define ONE_BITS 0x3FF0000000000000U
#define ALL_LANES ((1U << VF_LANES) - 1)

typedef struct {
    vf re, im;
} vc;

/* An array of slots. */
typedef struct {
    f64 *re, *im;
} slot_array;

/* The usual layout: `count` real parts, then as many imaginary ones. */
FORCE_INLINE slot_array slots_at(const f64 *memory, size_t count) {
    f64 *re = (f64 *)(uintptr_t)memory;
    return (slot_array){re, re + count};
}

FORCE_INLINE size_t step_of(bool wide) { return wide ? VF_LANES : 1; }

/* Calls an inlined loop over `count` slots with its last argument, `wide`, as a constant. */
#define AT_BEST_WIDTH(count, loop, ...) \
    (VF_LANES == 1 || (count) >= 2 * VF_LANES ? loop(__VA_ARGS__, true) : loop(__VA_ARGS__, false))

/* If GCC can see that all lanes are equal, it computes one and broadcasts it again after each step,
 * which lengthens the sampler's chain. */
FORCE_INLINE vf vf_load_splat(const f64 *in) {
    vf a = vf_splat(*in);
#if VF_LANES > 1 && !defined(__clang__)
    KEEP_ROUNDED(a);
#endif
    return a;
}

FORCE_INLINE vf vf_get(const f64 *in, bool wide) { return wide ? vf_load(in) : vf_load_splat(in); }

FORCE_INLINE void vf_put(f64 *out, vf a, bool wide) {
    if (wide) {
        vf_store(out, a);
    } else {
        *out = vf_first(a);
    }
}

#define ROUNDING_SHIFT_BITS 0x4338000000000000U /* 1.5 2^52: adding it rounds to an integer */

#if VF_LANES > 1
FORCE_INLINE vq vf_bits(vf a) { return (vq)a; }
FORCE_INLINE vf vf_from_bits(vq a) { return (vf)a; }
#else
FORCE_INLINE vq vf_bits(vf a) { return vf_first(a); }
FORCE_INLINE vf vf_from_bits(vq a) { return vf_splat(a); }
#endif

#ifndef OWN_vf_round
FORCE_INLINE vf vf_round(vf a) {
    return vf_sub(vf_add(a, vf_splat(ROUNDING_SHIFT_BITS)), vf_splat(ROUNDING_SHIFT_BITS));
}
#endif

/* Keeps a step where it is written. GCC would finish each of several chains before the next. */
FORCE_INLINE vf vf_in_order(vf a) {
#if defined(__GNUC__) && !defined(__clang__) && defined(OWN_vf_fma) && defined(__x86_64__)
    PIN_IN_REGISTER("+v", a);
#endif
    return a;
}

/* a b + c, fused where the back end can. Never for arithmetic that must match the reference. */
FORCE_INLINE vf vf_mul_add(vf a, vf b, vf c) {
#ifdef OWN_vf_fma
    return vf_fma(a, b, c);
#else
    return vf_add(vf_mul(a, b), c);
#endif
}

FORCE_INLINE vc vc_get(slot_array in, size_t i, bool wide) {
    return (vc){vf_get(in.re + i, wide), vf_get(in.im + i, wide)};
}

FORCE_INLINE void vc_put(slot_array out, size_t i, vc a, bool wide) {
    vf_put(out.re + i, a.re, wide);
    vf_put(out.im + i, a.im, wide);
}

FORCE_INLINE vc vc_add(vc a, vc b) { return (vc){vf_add(a.re, b.re), vf_add(a.im, b.im)}; }
FORCE_INLINE vc vc_sub(vc a, vc b) { return (vc){vf_sub(a.re, b.re), vf_sub(a.im, b.im)}; }
FORCE_INLINE vc vc_conj(vc a) { return (vc){a.re, vf_neg(a.im)}; }
FORCE_INLINE vc vc_mul_real(vc a, vf k) { return (vc){vf_mul(a.re, k), vf_mul(a.im, k)}; }
FORCE_INLINE vf vc_norm(vc a) { return vf_add(vf_mul(a.re, a.re), vf_mul(a.im, a.im)); }

FORCE_INLINE vc vc_scale(vc a, int exponent) {
    return (vc){vf_scale(a.re, exponent), vf_scale(a.im, exponent)};
}

FORCE_INLINE vc vc_mul(vc a, vc b) {
    return (vc){vf_sub(vf_mul(a.re, b.re), vf_mul(a.im, b.im)),
                vf_add(vf_mul(a.re, b.im), vf_mul(a.im, b.re))};
}

/* a conj(b) */
FORCE_INLINE vc vc_mul_conj(vc a, vc b) {
    return (vc){vf_add(vf_mul(a.re, b.re), vf_mul(a.im, b.im)),
                vf_sub(vf_mul(a.im, b.re), vf_mul(a.re, b.im))};
}

#ifndef OWN_vf_add_sub
FORCE_INLINE void vf_add_sub(vf *sum, vf *difference, vf a, vf b) {
    *sum = vf_add(a, b);
    *difference = vf_sub(a, b);
}
#endif

FORCE_INLINE void vc_add_sub(vc *sum, vc *difference, vc a, vc b) {
    vf_add_sub(&sum->re, &difference->re, a.re, b.re);
    vf_add_sub(&sum->im, &difference->im, a.im, b.im);
}

FORCE_INLINE void vc_zip(vc *a, vc *b) {
    vf_zip(&a->re, &b->re);
    vf_zip(&a->im, &b->im);
}

FORCE_INLINE void vc_unzip(vc *a, vc *b) {
    vf_unzip(&a->re, &b->re);
    vf_unzip(&a->im, &b->im);
}

#endif
