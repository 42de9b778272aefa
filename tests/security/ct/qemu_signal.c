/* The traced program's side of qemu_plugin.c. */
#include <unistd.h>

#include "trace.h"

void tracer_command(trace_command command) { (void)close(TRACE_SIGNAL + (int)command); }
