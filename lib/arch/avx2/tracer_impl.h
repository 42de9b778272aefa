/* The decoder's state machine for four signatures, run between the rows of a vector Keccak, whose
 * rounds leave the scalar units idle. The avx512 back end shares it. All is public. */
#ifndef TERCEL_ARCH_AVX2_TRACER_IMPL_H
#define TERCEL_ARCH_AVX2_TRACER_IMPL_H

#include "arch/fused.h"
#include "arch/vector/decoder_impl.h"

#define TRACED_ROWS 3
#define TRACED_PER_ROW (VQ_LANES / TRACER_WAYS)
#define TRACED_IN_ROUNDS (24 * KECCAK_SETS * TRACED_ROWS * TRACED_PER_ROW)

/* A copy of tercel_tracer that can stay in registers. */
typedef struct {
    tercel_tracer of;
    size_t at;
} tracer;

FORCE_INLINE void trace_beside_row(tracer *beside, size_t row) {
    if (beside == NULL || row >= TRACED_ROWS) {
        return;
    }
    UNROLL
    for (size_t i = 0; i < TRACER_WAYS * TRACED_PER_ROW; i++) {
        const size_t way = i % TRACER_WAYS;
        uint8_t *byte = beside->of.bytes[way] + beside->at + row * TRACED_PER_ROW + i / TRACER_WAYS;
        beside->of.states[way] =
            trace_byte(byte, beside->of.states[way], *byte, beside->of.transitions);
    }
    if (row == TRACED_ROWS - 1) {
        beside->at += TRACED_ROWS * TRACED_PER_ROW;
    }
}

#endif
