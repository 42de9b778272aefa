/* Makes one run take another's public decisions. The first run records each declassified value,
 * and the second, on other secrets, has its own replaced by them. Their traces must then be equal.
 * Both runs execute the same instructions here: only the mask differs. */
#include "base/secret.h"

static struct {
    uint8_t *next;
    uint32_t replay_mask;
} tape;

void harness_start_tape(uint8_t *memory, uint32_t replay_mask);
void harness_start_tape(uint8_t *memory, uint32_t replay_mask) {
    tape.next = memory;
    tape.replay_mask = replay_mask;
}

void tercel_observe(tercel_event event, void *data, size_t len) {
    for (uint8_t *byte = data; event == TERCEL_EVENT_DECLASSIFY && len > 0; len--, byte++) {
        *byte ^= (uint8_t)((*byte ^ *tape.next) & tape.replay_mask);
        *tape.next++ = *byte;
    }
}
