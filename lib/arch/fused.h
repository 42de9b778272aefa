/* The kernels of a back end that fuses verification's passes: hashing with decoding, and the NTT
 * with the product and the norm. */
#ifndef TERCEL_ARCH_FUSED_H
#define TERCEL_ARCH_FUSED_H

#include "arch/offload.h"

#define FUSED_WAYS 8
#define TRACER_WAYS 4
#define TRACED_BYTES 144

/* FUSED_WAYS sponges, word by word, and the block that each gave last. */
typedef struct {
    _Alignas(64) uint64_t words[25 * FUSED_WAYS];
    uint64_t blocks[FUSED_WAYS][24];
} tercel_lanes;

/* Public bytes of Compress(s2), which the decoder's machine replaces by its state after each. */
typedef struct {
    uint8_t *bytes[TRACER_WAYS];
    uint64_t states[TRACER_WAYS]; /* before the first */
    const uint64_t *transitions;
} tercel_tracer;

struct tercel_fused_kernels {
    /* Takes up to FUSED_WAYS states. */
    void (*start_lanes)(tercel_lanes *lanes, uint64_t *const states[], size_t count);
    /* Permutes them and writes their blocks. With more than half of the ways in use there may be a
     * tracer, which meanwhile runs over TRACED_BYTES of each of its own ways. */
    void (*squeeze_lanes)(tercel_lanes *lanes, size_t count, const tercel_tracer *tracer);

    /* As decompress_vartime, for len <= 2n, where `out` starts with the first `traced` states. */
    size_t (*decompress_traced_vartime)(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                        int16_t limit, tercel_bit_order order, size_t traced);

    /* Measures s2, which is within its limit and is overwritten, and s1 = point - s2 h. The point's
     * values are unsigned and below UNIFORM_LIMIT. h is a multiplier, or in [0, q). The n values of
     * scratch may be h's own. n is 512 or 1024. */
    void (*measure_equation)(tercel_vector_measures *measures, int16_t *s2, const int16_t *h,
                             tercel_key_domain domain, const int16_t *point, int16_t *scratch,
                             unsigned logn);
};

#endif
