/* A test back end: eight lanes on whatever instructions the compiler has, so that the widest form
 * of the shared kernels runs on any CPU, and under Valgrind. Built with TERCEL_WITH_WIDE. */
#ifndef TERCEL_ARCH_WIDE_WIDE_H
#define TERCEL_ARCH_WIDE_WIDE_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_WIDE

#define VECTOR_BYTES 64

#define OWN_keep_rounded
#define OWN_vq_mul_halves

#pragma GCC diagnostic ignored "-Wpsabi" /* no vector crosses a public function */
#define KEEP_ROUNDED(x) __asm__("" : "+m"(x))

#include "arch/wide/layer_impl.h"

#endif

#endif
