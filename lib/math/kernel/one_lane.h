/* What a vector layer has beyond a one-lane layer, in the trivial form that one lane gives it. */
#ifndef TERCEL_MATH_KERNEL_ONE_LANE_H
#define TERCEL_MATH_KERNEL_ONE_LANE_H

#include "base/bytes.h"

#if VF_LANES == 1
#define VF_LOG_LANES 0
#define vf_zip(a, b) ((void)(a), (void)(b))
#define vf_unzip vf_zip
#endif

#if VS_LANES == 1
#define VS_LOG_LANES 0
#define vs_zip(a, b) ((void)(a), (void)(b))
#define vs_unzip vs_zip
#define vs_load_repeat(in, count) ((void)(count), vs_load(in))
#endif

#if VW_LANES == 1
ALWAYS_INLINE void vw_load_strided(vw words[3], const uint8_t *in, size_t stride) {
    (void)stride;
    UNROLL
    for (size_t j = 0; j < 3; j++) {
        words[j] = load_le32(in + 4 * j);
    }
}
#endif

#endif
