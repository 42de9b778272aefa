/* The simd128 layer. */
#ifndef TERCEL_ARCH_SIMD128_LAYER_IMPL_H
#define TERCEL_ARCH_SIMD128_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) { return (vf)wasm_f64x2_sqrt((v128_t)a); }
FORCE_INLINE vf vf_floor(vf a) { return (vf)wasm_f64x2_floor((v128_t)a); }
FORCE_INLINE uint32_t vf_less(vf a, vf b) { return wasm_i64x2_bitmask((v128_t)(a < b)); }

FORCE_INLINE vf vf_load_i32(const int32_t *in) {
    return (vf)wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(in));
}

FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    const v128_t pair = wasm_v128_load64_zero(in);
    return sum + (vq)wasm_i64x2_extmul_low_i32x4(pair, wasm_i32x4_splat(factor));
}

FORCE_INLINE vs vs_mul_high(vs a, vs b) {
    const v128_t low = wasm_i32x4_extmul_low_i16x8((v128_t)a, (v128_t)b);
    const v128_t high = wasm_i32x4_extmul_high_i16x8((v128_t)a, (v128_t)b);
    return SHUFFLE(vs, (vs)low, (vs)high, EACH_VS_LANE(LANE_UNZIP, 1));
}

FORCE_INLINE vw vs_dot(vs a, vs b) { return (vw)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b); }

#endif
