/* Attaches a countdown timer with wait states to the runner, and runs device_program.c on it. */
#include "runner/chip.h"

enum { WAIT_STATES = 3 };

typedef struct {
    uint64_t now, expiry, transfers;
    bool armed, went_backwards;
} timer;

static bool advance(void *state, uint64_t cycle) {
    timer *t = state;
    t->went_backwards |= cycle < t->now;
    t->now = cycle;
    return t->armed && t->now >= t->expiry;
}

static void transfer(void *state, m4_transfer *access) {
    timer *t = state;
    t->transfers++;
    access->wait_states = WAIT_STATES;
    if (access->write) {
        t->armed = access->address == 0;
        t->expiry = t->now + access->data;
    } else {
        access->data = t->now < t->expiry ? (uint32_t)(t->expiry - t->now) : 0;
    }
}

int main(int argc, char **argv) {
    m4_chip *chip = argc == 2 ? m4_open(argv[1]) : NULL;
    if (chip == NULL) {
        return 1;
    }
    timer t = {0};
    const m4_device device = {M4_DEVICE_BASE, 4096, &t, advance, transfer};
    int32_t status = -1;
    m4_set_cycle_limit(chip, 100000);
    bool passed = m4_attach(chip, &device) && m4_run(chip, &status) && status == 0;
    m4_counters counters = m4_last_counters(chip);
    passed = passed && !t.went_backwards && counters.stall_cycles == WAIT_STATES * t.transfers &&
             counters.sleep_cycles > 1900 && counters.sleep_cycles <= 2000;
    if (!passed) {
        printf("device: FAILED, status %d. %s\n", (int)status, m4_error(chip));
    }
    m4_close(chip);
    return !passed;
}
