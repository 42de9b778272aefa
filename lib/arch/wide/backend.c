/* A test back end: eight lanes on whatever instructions the compiler has, so that the widest form
 * of the shared kernels runs on any CPU, and under Valgrind. Built with TERCEL_WITH_WIDE. */
#include "arch/backends.h"

#ifdef TERCEL_HAVE_WIDE

#pragma GCC diagnostic ignored "-Wpsabi" /* no vector crosses a public function */

#define VECTOR_BYTES 64
#include "arch/vector/types.h"

#define KEEP_ROUNDED(x) __asm__("" : "+m"(x))
#include "arch/portable/sqrt.h"
#include "arch/vector/float.h"
#include "arch/vector/integer.h"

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

#include "math/kernels.h"

const tercel_backend tercel_backend_wide = {.name = "wide", TERCEL_KERNELS};

#endif
