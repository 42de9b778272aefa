/* What PQClean's Falcon needs from a platform. Its signing time is published for a real Cortex-M4,
 * so running it checks the cycle model. */
#include <stddef.h>
#include <stdint.h>

#include "board/board.h"

int PQCLEAN_randombytes(uint8_t *out, size_t len);
void *malloc(size_t len);
void free(void *block);
void exit(int status);

/* Repeatable, and not random: for timing only. */
int PQCLEAN_randombytes(uint8_t *out, size_t len) {
    static uint32_t state = 1;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525 + 1013904223;
        out[i] = (uint8_t)(state >> 24);
    }
    return 0;
}

/* Only sponges are allocated, and one at a time. */
static uint64_t sponge[26];
static int in_use;

void *malloc(size_t len) { return len <= sizeof sponge && !in_use++ ? sponge : NULL; }

void free(void *block) { in_use -= block != NULL; }

void exit(int status) { board_exit(status); }

int main(void) { return 0; }
