/* Keccak-f[1600] on vectors of four states, with sixteen registers. Five hold the next round's
 * column parities, summed as chi gives each word, five hold a row, and five the row after it, whose
 * shifts then mix with chi's logic. The barriers keep it so. Theta waits for the whole round before
 * it, so two sets of states take turns to fill that gap. */
#ifndef TERCEL_ARCH_AVX2_KECCAK_IMPL_H
#define TERCEL_ARCH_AVX2_KECCAK_IMPL_H

#include "arch/avx2/tracer_impl.h"
#include "arch/keccak_rho.h"

FORCE_INLINE void theta_of(vq theta[5], const vq parity[5]) {
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        theta[x] = parity[(x + 4) % 5] ^ vq_rotl(parity[(x + 1) % 5], 1);
    }
}

/* Word i after theta, rho and pi. */
FORCE_INLINE vq moved_word(const vq in[25], const vq theta[5], size_t i) {
    const size_t from = PI_SOURCE(i);
    const vq word = in[from] ^ theta[from % 5];
    return from == 0 ? word : vq_rotl(word, keccak_rho[from]);
}

/* `theta` comes as this round's, and goes as the next one's. */
FORCE_INLINE void keccak_vector_round(vq out[25], const vq in[25], vq theta[5], size_t round,
                                      tracer *beside) {
    vq moved[25], parity[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        moved[x] = moved_word(in, theta, x);
    }
    UNROLL
    for (size_t i = 0; i < 25; i++) {
        const size_t x = i % 5;
        if (i < 20) {
            vq ahead = moved_word(in, theta, i + 5);
            PIN_IN_REGISTER("+x", ahead);
            moved[i + 5] = ahead;
        }
        vq word = moved[i] ^ (~moved[i - x + (x + 1) % 5] & moved[i - x + (x + 2) % 5]);
        word = i == 0 ? word ^ tercel_keccak_round_constants[round] : word;
        out[i] = word;
        vq sum = i < 5 ? word : parity[x] ^ word;
        PIN_IN_REGISTER("+x", sum);
        parity[x] = sum;
        if (x == 4) {
            trace_beside_row(beside, i / 5);
        }
        __asm__ volatile("" : : "r"(out), "r"(theta) : "memory");
    }
    theta_of(theta, parity);
}

/* Each round writes where the one before it read. After the last, each set is back in its place. */
FORCE_INLINE void keccak_sets(vq *state, size_t sets, tracer *beside) {
    vq spare[25], theta[2][5], *in = state, *waiting = state + 25, *out = spare;
    for (size_t set = 0; set < sets; set++) {
        const vq *words = state + 25 * set;
        vq parity[5];
        UNROLL
        for (size_t x = 0; x < 5; x++) {
            parity[x] = words[x] ^ words[x + 5] ^ words[x + 10] ^ words[x + 15] ^ words[x + 20];
        }
        theta_of(theta[set], parity);
    }
    for (size_t step = 0; step < 24 * sets; step++) {
        keccak_vector_round(out, in, theta[step % sets], step / sets, beside);
        vq *const written = out;
        out = in;
        in = sets == 1 ? written : waiting;
        waiting = written;
    }
}

FORCE_INLINE void keccak_traced_rounds(vq *state, tracer *beside) { keccak_sets(state, 2, beside); }

OUT_OF_LINE void keccak_vector_rounds(vq *state) { keccak_sets(state, 2, NULL); }

OUT_OF_LINE void keccak_lower_rounds(vq *state) { keccak_sets(state, 1, NULL); }

#endif
