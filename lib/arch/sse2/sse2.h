/* The back end for x86 CPUs without AVX2, 32-bit ones included. */
#ifndef TERCEL_ARCH_SSE2_SSE2_H
#define TERCEL_ARCH_SSE2_SSE2_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SSE2

#define BACKEND sse2
#define BACKEND_TARGET "sse2"
#define VECTOR_BYTES 16
/* clang-format off */
#define BACKEND_REPLACES(X) \
    X(vf_load_i32) X(vq_load_i32) X(vq_store_i32) X(vq_add_product) X(vw_rotl) \
    X(vw_load_strided) X(vs_mul_high) X(vs_dot) X(vs_zip)
/* clang-format on */

#include <emmintrin.h>

#include "arch/sse2/layer.h"

#endif

#endif
