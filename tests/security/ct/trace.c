#include "trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The verdict comes from a 64-bit running hash. One byte of it is kept for each early event, only
 * to tell where two traces part. */
enum { CHECKPOINTS = 1 << 28 };

static uint8_t *checkpoints;
static bool recording;
static uint64_t hash, events, model_hash, model_events, last_pc;

static _Noreturn void report_leak(uint64_t pc) {
    printf("LEAK: the traces part at event %" PRIu64 ", pc 0x%" PRIx64 ", after pc 0x%" PRIx64 "\n",
           events, pc, last_pc);
    fflush(stdout);
    _exit(LEAK_STATUS);
}

void trace_start(bool is_model) {
    if (checkpoints == NULL && (checkpoints = malloc(CHECKPOINTS)) == NULL) {
        abort();
    }
    recording = is_model;
    hash = events = 0;
}

void trace_event(uint64_t pc, uint64_t value) {
    hash = (hash ^ hash >> 29 ^ value) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 29 ^ pc) * 0x9E3779B97F4A7C15;
    if (events < CHECKPOINTS) {
        if (recording) {
            checkpoints[events] = (uint8_t)(hash >> 56);
        } else if (checkpoints[events] != (uint8_t)(hash >> 56)) {
            report_leak(pc);
        }
    }
    if (!recording && events == model_events) {
        report_leak(pc);
    }
    events++;
    last_pc = pc;
}

void trace_stop(void) {
    if (recording) {
        model_hash = hash;
        model_events = events;
    } else if (hash != model_hash || events != model_events) {
        report_leak(last_pc);
    } else {
        printf("  equal traces of %" PRIu64 " events\n", events);
        fflush(stdout);
    }
}
