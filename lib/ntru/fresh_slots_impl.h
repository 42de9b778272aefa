/* The floating-point kernels of ntru/fresh_kernels.h. Slots 2i and 2i + 1 are at opposite roots,
 * whose square is the root of slot i at half the degree. */
#ifndef TERCEL_NTRU_FRESH_SLOTS_IMPL_H
#define TERCEL_NTRU_FRESH_SLOTS_IMPL_H

#include "ntru/float_kernels_impl.h"
#include "ntru/fresh_kernels.h"

#define FRESH_Q_BITS 0x40C8008000000000U /* 12289 */

FORCE_INLINE vc fresh_get(const f64 *a, size_t m, size_t i) {
    return vc_get(slots_at(a, m), i, true);
}

FORCE_INLINE void fresh_put(f64 *a, size_t m, size_t i, vc value) {
    vc_put(slots_at(a, m), i, value, true);
}

static void fresh_from_fraction(f64 *out, const int32_t *limbs, size_t n) {
    for (size_t i = 0; i < n; i += VF_LANES) {
        const vf low = vf_scale(vf_load_i32(limbs + i), -FRESH_LIMB_BITS);
        vf_store(out + i, vf_scale(vf_add(vf_load_i32(limbs + n + i), low), -FRESH_LIMB_BITS));
    }
}

static void fresh_keep_fractions(f64 *a, size_t n) {
    const vf rounder = vf_splat(F64_POWER_OF_TWO(52) | (f64)1 << 51);
    for (size_t i = 0; i < n; i += VF_LANES) {
        vf shifted = vf_add(vf_load(a + i), rounder);
        vf_store(a + i, vf_sub(vf_load(a + i), vf_sub(shifted, rounder)));
    }
}

static void fresh_slot_norm(f64 *out, const f64 *a, size_t m) {
    for (size_t i = 0; i < m / 2; i += VF_LANES) {
        vc even = fresh_get(a, m, 2 * i), odd = fresh_get(a, m, 2 * i + VF_LANES);
        vc_unzip(&even, &odd);
        fresh_put(out, m / 2, i, vc_mul(even, odd));
    }
}

/* lifted = below(x^2) a(-x), on two vectors of slots. */
FORCE_INLINE void fresh_lift(vc lifted[2], vc below, const vc a[2]) {
    vc even = a[0], odd = a[1];
    vc_unzip(&even, &odd);
    lifted[0] = vc_mul(below, odd);
    lifted[1] = vc_mul(below, even);
    vc_zip(&lifted[0], &lifted[1]);
}

static void fresh_slot_lift(f64 *a, const f64 *below, size_t m) {
    for (size_t i = 0; i < m; i += 2 * VF_LANES) {
        vc lifted[2];
        fresh_lift(lifted, fresh_get(below, m / 2, i / 2),
                   (vc[]){fresh_get(a, m, i), fresh_get(a, m, i + VF_LANES)});
        NTRU_EACH(v, 2) { fresh_put(a, m, i + v * VF_LANES, lifted[v]); }
    }
}

/* g* / (f w) is (f g)* / (|f|^2 w). */
static void fresh_slot_quotient(f64 *out, const f64 *below, const f64 *f, const f64 *g, size_t m) {
    for (size_t i = 0; i < m; i += 2 * VF_LANES) {
        vc product[2], lifted[2];
        vf scale[2];
        NTRU_EACH(v, 2) {
            const vc at_f = fresh_get(f, m, i + v * VF_LANES);
            const vc at_g = fresh_get(g, m, i + v * VF_LANES);
            const vf size = vc_norm(at_f);
            product[v] = vc_mul(at_f, at_g);
            scale[v] = vf_div(vf_splat(FRESH_Q_BITS), vf_mul(size, vf_add(size, vc_norm(at_g))));
        }
        fresh_lift(lifted, fresh_get(below, m / 2, i / 2), product);
        NTRU_EACH(v, 2) {
            const vc offset = vc_mul_real(vc_conj(product[v]), scale[v]);
            fresh_put(out, m, i + v * VF_LANES, vc_add(lifted[v], offset));
        }
    }
}

static void fresh_slot_reduced_F(f64 *a, const f64 *f, const f64 *g, size_t m) {
    for (size_t i = 0; i < m; i += VF_LANES) {
        const vc at_f = fresh_get(f, m, i), at_g = fresh_get(g, m, i);
        const vf scale = vf_div(vf_splat(FRESH_Q_BITS), vf_add(vc_norm(at_f), vc_norm(at_g)));
        const vc multiple = vc_mul(fresh_get(a, m, i), at_f);
        fresh_put(a, m, i, vc_sub(multiple, vc_mul_real(vc_conj(at_g), scale)));
    }
}

static void fresh_slot_G(f64 *a, const f64 *f, const f64 *g, size_t m) {
    for (size_t i = 0; i < m; i += VF_LANES) {
        const vc at_f = fresh_get(f, m, i);
        vc numerator = vc_mul(fresh_get(a, m, i), fresh_get(g, m, i));
        numerator.re = vf_add(numerator.re, vf_splat(FRESH_Q_BITS));
        const vf scale = vf_div(vf_splat(F64_POWER_OF_TWO(0)), vc_norm(at_f));
        fresh_put(a, m, i, vc_mul_real(vc_mul_conj(numerator, at_f), scale));
    }
}

#endif
