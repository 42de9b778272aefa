/* The parsers of the avx512 back end's variant. The rest of it is avx512_verify.c's. */
#include "arch/available.h"

#ifdef TERCEL_HAVE_AVX512
#define WITH_VBMI
#include "arch/avx512/avx512.h"

size_t tercel_vbmi_keep_uniform(int16_t *out, const uint64_t *block, tercel_bit_order order) {
    return keep_uniform_vartime(out, block, order);
}

bool tercel_vbmi_unpack_residues(int16_t *out, const uint8_t *in, size_t n,
                                 tercel_bit_order order) {
    return unpack_residues(out, in, n, order);
}

size_t tercel_vbmi_decompress_traced(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                     int16_t limit, tercel_bit_order order, size_t traced) {
    return decompress_traced_vartime(out, n, in, len, limit, order, traced);
}

size_t tercel_vbmi_decompress(int16_t *out, size_t n, const uint8_t *in, size_t len, int16_t limit,
                              tercel_bit_order order) {
    return decompress_vartime(out, n, in, len, limit, order);
}

BACKEND_END
#endif
