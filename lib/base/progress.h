/* Tells the firmware that a long operation is still running. Where it is called must not depend on
 * a secret. firmware/tests/test_hooks.py bounds the time between two calls. */
#ifndef TERCEL_BASE_PROGRESS_H
#define TERCEL_BASE_PROGRESS_H

#ifdef TERCEL_PLATFORM_PROGRESS
#include "tercel/hooks.h"
#define REPORT_PROGRESS() tercel_platform_progress()
#else
#define REPORT_PROGRESS() ((void)0)
#endif

#endif
