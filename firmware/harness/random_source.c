/* With the library, this makes a program whose functions api.py calls one at a time. */
#include <string.h>

#include "board/board.h"

typedef struct {
    const uint8_t *next;
    size_t remaining;
} recording;

int harness_fill(void *state, uint8_t *out, size_t len);

/* A tercel_random that plays back given bytes, and fails when they run out. */
int harness_fill(void *state, uint8_t *out, size_t len) {
    recording *bytes = state;
    if (len > bytes->remaining) {
        return -1;
    }
    memcpy(out, bytes->next, len);
    bytes->next += len;
    bytes->remaining -= len;
    return 0;
}

int main(void) { return 0; }
