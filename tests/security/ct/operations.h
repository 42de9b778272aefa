/* The calls that handle secrets, as the constant-time checks run them. */
#ifndef CT_OPERATIONS_H
#define CT_OPERATIONS_H

#include <stdbool.h>
#include <stddef.h>

/* Resets the current operation's inputs, and applies `mark` to each secret one. */
void load_inputs(void (*mark)(void *secret, size_t len));

/* Runs the current operation; false if the library refused it. */
bool run_operation(void);

/* Each method of checking, taint.c or replay.c, defines these. */
bool check_operation(void);
void on_secret(void *data, size_t len);
void on_declassify(void *data, size_t len);

#endif
