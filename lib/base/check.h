/* Assertions of the stated bounds. They branch on secrets, so only a build with TERCEL_CHECKED, for
 * tests, has them. With TERCEL_OBSERVED a failure is an event, and without it a trap. */
#ifndef TERCEL_BASE_CHECK_H
#define TERCEL_BASE_CHECK_H

#include "base/secret.h"

/* For what no input can cause. */
static inline void trap(void) {
#ifdef __GNUC__
    __builtin_trap();
#else
    for (volatile bool stuck = true; stuck;) {
    }
#endif
}

#if !defined(TERCEL_CHECKED)
#define TERCEL_ASSERT(condition) ((void)0)
#elif defined(TERCEL_OBSERVED)
#define TERCEL_ASSERT(condition) \
    ((condition) ? (void)0 \
                 : TERCEL_OBSERVE(TERCEL_EVENT_BROKEN_BOUND, #condition, sizeof #condition))
#else
#define TERCEL_ASSERT(condition) ((condition) ? (void)0 : trap())
#endif

#endif
