/* Runs an operation on different secrets, under a tracer. Whatever the library declassifies is
 * overwritten with its value from the first run, so nothing is left that may change the trace. */
#include <stdlib.h>
#include <string.h>

#include "operations.h"
#include "trace.h"

static uint8_t public_values[1 << 23];
static size_t position;
static bool recording;

void on_secret(void *data, size_t len) { (void)data, (void)len; }

void on_declassify(void *data, size_t len) {
    if (len > sizeof public_values - position) {
        abort();
    }
    if (recording) {
        memcpy(public_values + position, data, len);
    } else {
        memcpy(data, public_values + position, len);
    }
    position += len;
}

/* The other secrets need not be valid keys: the verdicts on them are replayed too. */
static void scramble(void *secret, size_t len) {
    static uint64_t state;
    for (size_t i = 0; i < len; i++) {
        state = state * 6364136223846793005U + 1;
        ((uint8_t *)secret)[i] = (uint8_t)(state >> 56);
    }
}

/* Zeros reach the special cases that random values miss. */
static void clear(void *secret, size_t len) { memset(secret, 0, len); }

static __attribute__((noinline)) bool traced_run(void (*mark)(void *, size_t),
                                                 trace_command command) {
    load_inputs(mark);
    position = 0;
    tracer_command(command);
    bool succeeded = run_operation();
    tracer_command(TRACE_STOP);
    return succeeded;
}

bool check_operation(void) {
    load_inputs(on_secret);
    position = 0;
    recording = true;
    volatile bool succeeded = run_operation();
    recording = false;

    /* No tail call: every run must start at the same depth of the stack. */
    succeeded = succeeded && traced_run(on_secret, TRACE_MODEL) &&
                traced_run(scramble, TRACE_COMPARE) && traced_run(clear, TRACE_COMPARE);
    return succeeded;
}
