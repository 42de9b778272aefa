/* Compares execution traces. A tracer feeds in events: each instruction's address, and the values
 * that must be public there. The first trace of a group is the model for the others. */
#ifndef CT_TRACE_H
#define CT_TRACE_H

#include <stdbool.h>
#include <stdint.h>

/* The program calls close(TRACE_SIGNAL + command), which an emulator's plugin can see. */
enum { TRACE_SIGNAL = 0x7ACE0000 };
typedef enum { TRACE_MODEL = 1, TRACE_COMPARE = 2, TRACE_STOP = 3 } trace_command;

/* The exit status of a process in which a leak was found. */
enum { LEAK_STATUS = 42 };

/* In the traced program: stepper.c or qemu_signal.c. */
void tracer_command(trace_command command);

/* In the tracer. They end the process at the first difference. */
void trace_start(bool is_model);
void trace_event(uint64_t pc, uint64_t value);
void trace_stop(void);

#endif
