/* The back end for x86 CPUs without AVX2, 32-bit ones included. */
#ifndef TERCEL_ARCH_SSE2_SSE2_H
#define TERCEL_ARCH_SSE2_SSE2_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_SSE2

#define BACKEND_TARGET "sse2"
#define VECTOR_BYTES 16

#define OWN_vf_load_i32
#define OWN_vq_load_i32
#define OWN_vq_store_i32
#define OWN_vq_add_product
#define OWN_vw_rotl
#define OWN_vs_mul_high
#define OWN_vs_dot
#define OWN_vs_zip

#include <emmintrin.h>

#include "arch/sse2/layer_impl.h"

#endif

#endif
