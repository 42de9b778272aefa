/* Lets a test that is written for the shipped library link with the observed one. */
#include "base/secret.h"

void tercel_observe(tercel_event event, void *data, size_t len);
__attribute__((weak)) void tercel_observe(MAYBE_UNUSED tercel_event event, MAYBE_UNUSED void *data,
                                          MAYBE_UNUSED size_t len) {}
