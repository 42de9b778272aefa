/* Keccak-f[1600] with the SHA3 instructions. They are written as assembly because
 * GCC's intrinsics cannot be enabled for one function under every -march. */
#ifndef TERCEL_ARCH_NEON_KECCAK_SHA3_IMPL_H
#define TERCEL_ARCH_NEON_KECCAK_SHA3_IMPL_H

#include "arch/contract.h"
#include "arch/neon/keccak_impl.h"

#ifdef __clang__
TARGET_BEGIN("sha3")
#else
TARGET_BEGIN("arch=armv8.2-a+sha3")
#endif

FORCE_INLINE vq xor_three(vq a, vq b, vq c) {
    __asm__("eor3 %0.16b, %1.16b, %2.16b, %3.16b" : "=w"(a) : "w"(a), "w"(b), "w"(c));
    return a;
}

/* a ^ rotl(b, 1) */
FORCE_INLINE vq rotate_and_xor(vq a, vq b) {
    __asm__("rax1 %0.2d, %1.2d, %2.2d" : "=w"(a) : "w"(a), "w"(b));
    return a;
}

/* a ^ (b & ~c) */
FORCE_INLINE vq clear_and_xor(vq a, vq b, vq c) {
    __asm__("bcax %0.16b, %1.16b, %2.16b, %3.16b" : "=w"(a) : "w"(a), "w"(b), "w"(c));
    return a;
}

/* Word i of `out` is rotl(in[i] ^ effect, count), for a literal count. */
#define THETA_RHO(i, count) \
    __asm__("xar %0.2d, %1.2d, %2.2d, #(64 - " #count ") & 63" \
            : "=w"(out[i]) \
            : "w"(in[i]), "w"(effect))

#define COLUMN(x, count0, count1, count2, count3, count4) \
    do { \
        const vq effect = rotate_and_xor(parity[((x) + 4) % 5], parity[((x) + 1) % 5]); \
        THETA_RHO(x, count0); \
        THETA_RHO((x) + 5, count1); \
        THETA_RHO((x) + 10, count2); \
        THETA_RHO((x) + 15, count3); \
        THETA_RHO((x) + 20, count4); \
    } while (0)

FORCE_INLINE void theta_rho_sha3(vq out[25], const vq in[25]) {
    vq parity[5];
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = xor_three(xor_three(in[x], in[x + 5], in[x + 10]), in[x + 15], in[x + 20]);
    }
    COLUMN(0, 0, 36, 3, 41, 18);
    COLUMN(2, 62, 6, 43, 15, 61);
    COLUMN(4, 27, 20, 39, 8, 14);
    COLUMN(1, 1, 44, 10, 45, 2);
    COLUMN(3, 28, 55, 25, 21, 56);
}

#undef COLUMN
#undef THETA_RHO

FORCE_INLINE void row_sha3(vq out[25], const vq in[25], size_t y, size_t round) {
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        const size_t i = 5 * y + x, next = 5 * y + (x + 1) % 5, last = 5 * y + (x + 2) % 5;
        out[i] = clear_and_xor(in[PI_SOURCE(i)], in[PI_SOURCE(last)], in[PI_SOURCE(next)]);
    }
    out[0] ^= y == 0 ? tercel_keccak_round_constants[round] : 0;
}

/* Apple's cores have four SHA3 units and slow rotated operands, so every state goes this way. */
static void keccak_pair_sha3(uint64_t *const states[], size_t count) {
    (void)count;
    vq pairs[25], mixed[25];
    load_pair(pairs, states);
    for (size_t round = 0; round < 24; round++) {
        theta_rho_sha3(mixed, pairs);
        UNROLL
        for (size_t y = 0; y < 5; y++) {
            row_sha3(pairs, mixed, y, round);
        }
    }
    store_pair(states, pairs);
}

/* Arm's own cores have one such unit, so two more states run beside it in scalars. */
DEFINE_HYBRID(keccak_hybrid_sha3, theta_rho_sha3, row_sha3)

TARGET_END

static void keccak_alone_sha3(uint64_t state[25]) {
    keccak_pair_sha3((uint64_t *const[]){state, state}, 2);
}

#endif
