/* Kernels of arch/backend.h and arch/fused.h, for CPU_AVX512_VBMI. */
#ifndef TERCEL_ARCH_AVX512_VBMI_H
#define TERCEL_ARCH_AVX512_VBMI_H

#include "arch/backend.h"

size_t tercel_vbmi_keep_uniform(int16_t *out, const uint64_t *block, tercel_bit_order order);
bool tercel_vbmi_unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order);
size_t tercel_vbmi_decompress(int16_t *out, size_t n, const uint8_t *in, size_t len, int16_t limit,
                              tercel_bit_order order);
size_t tercel_vbmi_decompress_traced(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                     int16_t limit, tercel_bit_order order, size_t traced);

#endif
