/* Sponges that stay interleaved while they are squeezed. The contracts are in arch/fused.h. */
#ifndef TERCEL_HASH_LANES_IMPL_H
#define TERCEL_HASH_LANES_IMPL_H

#include "arch/fused.h"
#include "hash/keccak_impl.h"

_Static_assert(KECCAK_WAYS == FUSED_WAYS && TRACED_IN_ROUNDS == TRACED_BYTES, "arch/fused.h");

static void start_lanes(tercel_lanes *lanes, uint64_t *const states[], size_t count) {
    load_states((vq *)lanes->words, states, count);
}

static void squeeze_lanes(tercel_lanes *lanes, size_t count, const tercel_tracer *given) {
    vq *words = (vq *)lanes->words;
    if (given == NULL) {
        permute_states(words, count);
    } else {
        tracer beside = {*given, 0};
        keccak_traced_rounds(words, &beside);
    }
    for (size_t set = 0; set < sets_for(count); set++) {
        uint8_t *out[VQ_LANES];
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            out[i] = (uint8_t *)lanes->blocks[set * VQ_LANES + i];
        }
        store_states(out, 0, words + 25 * set, SHAKE_RATE / 8);
    }
}

#endif
