/* Sponges that stay interleaved while they are squeezed. The contracts are in arch/fused.h. */
#ifndef TERCEL_HASH_LANES_IMPL_H
#define TERCEL_HASH_LANES_IMPL_H

#include "arch/fused.h"
#include "hash/keccak_impl.h"

static void start_lanes(tercel_lanes *lanes, uint64_t *const states[], size_t count) {
    const uint8_t *way[VQ_LANES];
    vq words[25] = {{0}};
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        way[i] = (const uint8_t *)states[i < count ? i : 0];
    }
    add_to_states(words, way, 0, 25);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        vq_store(lanes->words + i * VQ_LANES, words[i]);
    }
}

static void squeeze_lanes(tercel_lanes *lanes, const tercel_tracer *given) {
    vq *words = (vq *)(void *)lanes->words;
    if (given == NULL) {
        keccak_vector_rounds(words);
    } else {
        tracer beside = {*given, 0};
        keccak_traced_rounds(words, &beside);
    }
    uint8_t *out[VQ_LANES];
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        out[i] = (uint8_t *)lanes->blocks[i];
    }
    store_states(out, 0, words, SHAKE_RATE / 8);
}

#endif
