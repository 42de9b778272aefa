/* The two operations that have no default. */
#ifndef TERCEL_ARCH_WIDE_LAYER_H
#define TERCEL_ARCH_WIDE_LAYER_H

#include "arch/contract.h"
#include "arch/portable/sqrt.h"

ALWAYS_INLINE vf vf_sqrt(vf a) {
    for (size_t i = 0; i < VF_LANES; i++) {
        a[i] = double_sqrt(a[i]);
    }
    return a;
}

ALWAYS_INLINE uint32_t vf_less(vf a, vf b) {
    vq negative = (vq)(a - b) >> 63;
    uint32_t mask = 0;
    for (size_t i = 0; i < VF_LANES; i++) {
        mask |= (uint32_t)negative[i] << i;
    }
    return mask;
}

#endif
