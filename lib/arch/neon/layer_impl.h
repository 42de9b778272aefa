/* The NEON layer. */
#ifndef TERCEL_ARCH_NEON_LAYER_IMPL_H
#define TERCEL_ARCH_NEON_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) { return vsqrtq_f64(a); }

FORCE_INLINE uint32_t vf_less(vf a, vf b) {
    return (uint32_t)vaddvq_u64(vandq_u64(vcltq_f64(a, b), (uint64x2_t){1, 2}));
}

FORCE_INLINE vf vf_floor(vf a) { return vrndmq_f64(a); }

FORCE_INLINE vf vf_round(vf a) { return vrndnq_f64(a); }

FORCE_INLINE vf vf_fma(vf a, vf b, vf c) { return vfmaq_f64(c, a, b); }

FORCE_INLINE vf vf_load_i32(const int32_t *in) { return vcvtq_f64_s64(vmovl_s32(vld1_s32(in))); }

/* To the nearest integer, ties to even. */
FORCE_INLINE vq vq_round(vf a) { return (vq)vcvtnq_s64_f64(a); }

FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return (vq)vmlal_n_s32((int64x2_t)sum, vld1_s32(in), factor);
}

/* Eight coefficients times four terms a step, each term read from its lane. */
FORCE_INLINE void ntru_convolve_block(vq products[4], const int32_t *scalars, const int32_t *b,
                                      size_t terms, size_t stride) {
    for (size_t done = 0; done < terms; done += 4) {
        const int32x4_t factors = vld1q_s32(scalars + done);
        UNROLL
        for (size_t j = 0; j < 4; j++, b -= stride) {
            UNROLL
            for (size_t v = 0; v < 4; v += 2) {
                const int32x4_t four = vld1q_s32(b + 2 * v);
                products[v] =
                    (vq)vmlal_n_s32((int64x2_t)products[v], vget_low_s32(four), factors[j]);
                products[v + 1] =
                    (vq)vmlal_high_n_s32((int64x2_t)products[v + 1], four, factors[j]);
            }
        }
    }
}

/* A sum, unlike an OR, becomes one shift and one accumulating shift. */
FORCE_INLINE vq vq_rotl(vq a, unsigned count) { return (a << count) + (a >> (64 - count)); }

FORCE_INLINE vw vw_rotl(vw a, unsigned count) {
    const uint8x16_t by_8 = {3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14};
    return count == 16  ? (vw)vrev32q_u16((uint16x8_t)a)
           : count == 8 ? (vw)vqtbl1q_u8((uint8x16_t)a, by_8)
                        : (a << count) + (a >> (32 - count));
}

FORCE_INLINE vs vs_load_i8(const int8_t *in) { return vmovl_s8(vld1_s8(in)); }

FORCE_INLINE vw vs_dot(vs a, vs b) {
    return (vw)vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b);
}

/* a - q k. The barriers keep it one mls: GCC would use shifts, and Clang would regroup the sum. */
FORCE_INLINE vs vs_less_multiple_of_q(vs a, vs k) {
    vs q = vdupq_n_s16(Q);
#ifndef __clang__
    __asm__("" : "+w"(q));
#endif
    a = vmlsq_s16(a, k, q);
    __asm__("" : "+w"(a));
    return a;
}

/* These two give the values of ring/modular_impl.h. sqdmulh returns twice the high half. */
FORCE_INLINE vs vs_reduce(vs a) {
    return vs_less_multiple_of_q(a, vrshrq_n_s16(vqdmulhq_n_s16(a, 21843), 13));
}

FORCE_INLINE vs vs_montgomery_by(vs a, vs b, vs b_twisted) {
    const vs k = (vs)vmulq_u16((uint16x8_t)a, (uint16x8_t)b_twisted);
    return vhsubq_s16(vqdmulhq_s16(a, b), vqdmulhq_n_s16(k, Q));
}

FORCE_INLINE vb vb_look_up(const int8_t table[16], MAYBE_UNUSED size_t len, vb index) {
    return (vb)vqtbl1q_s8(vld1q_s8(table), (uint8x16_t)index);
}

#endif
