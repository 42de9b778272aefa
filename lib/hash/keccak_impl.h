/* The Keccak permutation: on one state in scalar registers, and on one state per vector lane. */
#ifndef TERCEL_HASH_KECCAK_IMPL_H
#define TERCEL_HASH_KECCAK_IMPL_H

#include "arch/contract.h"
#include "arch/keccak_rho.h"

/* With 16 registers, a state kept in memory between rounds beats the compiler's spills. */
#if defined(__GNUC__) && !defined(USES_KECCAK_IN_REGISTERS)
#define KECCAK_TO_MEMORY(state) __asm__("" : : "r"(state) : "memory")
#else
#define KECCAK_TO_MEMORY(state) ((void)0)
#endif

/* Holding these six words complemented between rounds spares most of chi's negations. */
#ifdef USES_KECCAK_COMPLEMENTED
#define KECCAK_COMPLEMENTED (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)
#else
#define KECCAK_COMPLEMENTED 0
#endif
#define KECCAK_FLIP(i) (0 - (uint64_t)(KECCAK_COMPLEMENTED >> (i) & 1))
#define KECCAK_COLUMN_FLIP(x) \
    (KECCAK_FLIP(x) ^ KECCAK_FLIP((x) + 5) ^ KECCAK_FLIP((x) + 10) ^ KECCAK_FLIP((x) + 15) ^ \
     KECCAK_FLIP((x) + 20))
#define KECCAK_FLIP_ALL(state) \
    UNROLL for (size_t i = 0; i != (KECCAK_COMPLEMENTED == 0 ? 0 : 25); i++)(state)[i] ^= \
        KECCAK_FLIP(i)

#ifndef OWN_keccak
#define KECCAK_ROUNDS keccak_word_rounds
#define KECCAK_WORD uint64_t
#define KECCAK_ROTL KECCAK_ROTATED
#define KECCAK_SPILL KECCAK_TO_MEMORY
#include "hash/keccak_rounds_impl.h"

/*@ requires \valid(state + (0 .. 24)) && \initialized(state + (0 .. 24));
    assigns state[0 .. 24] \from \nothing; */
KERNEL void keccak(uint64_t state[25]) {
#ifdef USES_KECCAK_IN_REGISTERS
    uint64_t
        words[25]; /* the caller's state might alias the constants, so every round would store it */
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        words[i] = state[i];
    }
    keccak_word_rounds(words);
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        state[i] = words[i];
    }
#else
    keccak_word_rounds(state);
#endif
}
#endif

#ifdef OWN_keccak_many
#define TRANSFER_KERNEL NULL
#elif VQ_LANES == 1
#define TRANSFER_KERNEL NULL
#define KECCAK_WAYS 1
KERNEL void keccak_many(uint64_t *const states[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        keccak(states[i]);
    }
}
#else
#ifndef KECCAK_WAYS
#define KECCAK_WAYS VQ_LANES
#endif
#define KECCAK_SETS (KECCAK_WAYS / VQ_LANES) /* of 25 vectors */

#ifndef OWN_keccak_vector_rounds
#define KECCAK_ROUNDS keccak_vector_rounds
#define KECCAK_WORD vq
#define KECCAK_ROTL vq_rotl
#ifdef USES_KECCAK_VECTORS_IN_REGISTERS
#define KECCAK_SPILL(state) ((void)0)
#else
#define KECCAK_SPILL KECCAK_TO_MEMORY
#endif
#include "hash/keccak_rounds_impl.h"
#endif

/* Writes the first `count` words of each lane's state, a multiple of VQ_LANES and one more. */
FORCE_INLINE void store_states(uint8_t *const out[VQ_LANES], size_t offset, const vq words[25],
                               size_t count) {
    UNROLL
    for (size_t word = 0; word < count - 1; word += VQ_LANES) {
        vq rows[VQ_LANES];
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            rows[i] = words[word + i];
        }
        vq_transpose(rows);
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            COPY_FIXED(out[i] + offset + 8 * word, &rows[i], sizeof(vq));
        }
    }
    uint64_t last[VQ_LANES];
    vq_store(last, words[count - 1]);
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        store_le64(out[i] + offset + 8 * (count - 1), last[i]);
    }
}

/* Adds `count` words from each lane's memory to its state: a multiple of VQ_LANES and one more. */
FORCE_INLINE void add_to_states(vq words[25], const uint8_t *const in[VQ_LANES], size_t offset,
                                size_t count) {
    UNROLL
    for (size_t word = 0; word < count - 1; word += VQ_LANES) {
        vq rows[VQ_LANES];
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            COPY_FIXED(&rows[i], in[i] + offset + 8 * word, sizeof(vq));
        }
        vq_transpose(rows);
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            words[word + i] ^= rows[i];
        }
    }
    uint64_t last[VQ_LANES];
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        last[i] = load_le64(in[i] + offset + 8 * (count - 1));
    }
    words[count - 1] ^= vq_load(last);
}

FORCE_INLINE size_t sets_for(size_t count) { return count <= VQ_LANES ? 1 : KECCAK_SETS; }

/* Spare lanes repeat the first state, and so compute the same results. */
FORCE_INLINE size_t owner_of_lane(size_t lane, size_t count) { return lane < count ? lane : 0; }

KERNEL void load_states(vq *words, uint64_t *const states[], size_t count) {
    for (size_t set = 0; set < sets_for(count); set++) {
        const uint8_t *way[VQ_LANES];
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            way[i] = (const uint8_t *)states[owner_of_lane(set * VQ_LANES + i, count)];
        }
        UNROLL
        for (size_t i = 0; i < 25; i++) {
            words[25 * set + i] = vq_splat(0);
        }
        add_to_states(words + 25 * set, way, 0, 25);
    }
}

FORCE_INLINE void permute_states(vq *words, MAYBE_UNUSED size_t count) {
#ifdef OWN_keccak_lower_rounds
    if (count <= KECCAK_WAYS / 2) {
        keccak_lower_rounds(words);
        return;
    }
#endif
    keccak_vector_rounds(words);
}

/* With no `out` and no `in`, it only permutes. */
static void transfer_many(uint8_t *const out[], const uint8_t *const in[], uint64_t *const states[],
                          size_t count, size_t blocks) {
    uint8_t *way[KECCAK_WAYS], *way_out[KECCAK_WAYS];
    const uint8_t *way_in[KECCAK_WAYS];
    vq words[25 * KECCAK_SETS];
    UNROLL
    for (size_t i = 0; i < KECCAK_WAYS; i++) {
        way[i] = (uint8_t *)states[owner_of_lane(i, count)];
        way_out[i] = out == NULL ? NULL : out[owner_of_lane(i, count)];
        way_in[i] = in == NULL ? NULL : in[owner_of_lane(i, count)];
    }
    load_states(words, states, count);
    for (size_t offset = 0; offset < blocks * SHAKE_RATE; offset += SHAKE_RATE) {
        permute_states(words, count);
        for (size_t set = 0; set < sets_for(count); set++) {
            if (out != NULL) {
                store_states(way_out + set * VQ_LANES, offset, words + 25 * set, SHAKE_RATE / 8);
            } else if (in != NULL) {
                add_to_states(words + 25 * set, way_in + set * VQ_LANES, offset, SHAKE_RATE / 8);
            }
        }
    }
    for (size_t set = 0; set < sets_for(count); set++) {
        store_states(way + set * VQ_LANES, 0, words + 25 * set, 25);
    }
}
#define TRANSFER_KERNEL transfer_many

KERNEL void keccak_many(uint64_t *const states[], size_t count) {
    transfer_many(NULL, NULL, states, count, 1);
}
#endif

#endif
