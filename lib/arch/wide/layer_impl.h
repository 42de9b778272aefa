/* The operations that have no default. */
#ifndef TERCEL_ARCH_WIDE_LAYER_IMPL_H
#define TERCEL_ARCH_WIDE_LAYER_IMPL_H

#include "arch/contract.h"
#include "arch/portable/sqrt_impl.h"

FORCE_INLINE vf vf_sqrt(vf a) {
    for (size_t i = 0; i < VF_LANES; i++) {
        a[i] = double_sqrt(a[i]);
    }
    return a;
}

FORCE_INLINE uint32_t vf_less(vf a, vf b) {
    vq negative = (vq)(a - b) >> 63;
    uint32_t mask = 0;
    for (size_t i = 0; i < VF_LANES; i++) {
        mask |= (uint32_t)negative[i] << i;
    }
    return mask;
}

FORCE_INLINE vq vq_mul_halves(vq a, vq b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }

FORCE_INLINE vw vw_load_blocks(const uint8_t *memory, size_t stride) {
    vw a;
    for (size_t k = 0; k < VECTOR_BYTES / 16; k++) {
        COPY_FIXED((uint8_t *)&a + 16 * k, memory + k * stride, 16);
    }
    return a;
}

FORCE_INLINE void vw_store_blocks(uint8_t *memory, size_t stride, vw a) {
    for (size_t k = 0; k < VECTOR_BYTES / 16; k++) {
        COPY_FIXED(memory + k * stride, (const uint8_t *)&a + 16 * k, 16);
    }
}

#endif
