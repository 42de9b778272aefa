/* Keccak-f[1600] on four states with sixteen registers. Five hold the next round's column parities,
 * summed as chi gives each word, five hold theta, and five a row. The barriers keep it so. */
#ifndef TERCEL_ARCH_AVX2_KECCAK_IMPL_H
#define TERCEL_ARCH_AVX2_KECCAK_IMPL_H

#include "arch/avx2/tracer_impl.h"
#include "arch/keccak_rho.h"

FORCE_INLINE void keccak_vector_round(vq out[25], const vq in[25], vq parity[5], size_t round,
                                      tracer *beside) {
    vq theta[5], row[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        theta[x] = parity[(x + 4) % 5] ^ vq_rotl(parity[(x + 1) % 5], 1);
    }
    UNROLL
    for (size_t y = 0; y < 5; y++) {
        UNROLL
        for (size_t x = 0; x < 5; x++) {
            const size_t from = PI_SOURCE(5 * y + x);
            row[x] = in[from] ^ theta[from % 5];
            row[x] = from == 0 ? row[x] : vq_rotl(row[x], keccak_rho[from]);
        }
        UNROLL
        for (size_t x = 0; x < 5; x++) {
            vq word = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
            word = x + y == 0 ? word ^ tercel_keccak_round_constants[round] : word;
            out[5 * y + x] = word;
            vq sum = y == 0 ? word : parity[x] ^ word;
            __asm__ volatile("" : "+x"(sum));
            parity[x] = sum;
        }
        trace_beside_row(beside, y);
        __asm__ volatile("" : : "r"(out) : "memory");
    }
}

FORCE_INLINE void keccak_traced_rounds(vq state[25], tracer *beside) {
    vq other[25], parity[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    }
    for (size_t round = 0; round < 24; round += 2) {
        keccak_vector_round(other, state, parity, round, beside);
        keccak_vector_round(state, other, parity, round + 1, beside);
    }
}

/* The state is in memory anyway, so one copy serves every caller. */
NEVER_INLINE MAYBE_UNUSED static void keccak_untraced_rounds(vq state[25]) {
    keccak_traced_rounds(state, NULL);
}

FORCE_INLINE void keccak_vector_rounds(vq state[25]) { keccak_untraced_rounds(state); }

#endif
