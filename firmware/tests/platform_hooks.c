/* The functions of tercel/hooks.h, which count and time their calls for test_hooks.py. */
#include <tercel/hooks.h>

#include "arch/m4/asm.h"
#include "board/board.h"

struct {
    uint32_t permutations, damage, last_report, longest_silence;
} harness_hooks;

void tercel_platform_keccak(uint64_t state[25]) {
    harness_hooks.permutations++;
    tercel_m4_keccak(state);
    state[0] ^= harness_hooks.damage;
}

void tercel_platform_progress(void) {
    const uint32_t now = BOARD_CYCLES, silence = now - harness_hooks.last_report;
    harness_hooks.last_report = now;
    if (silence > harness_hooks.longest_silence) {
        harness_hooks.longest_silence = silence;
    }
}
