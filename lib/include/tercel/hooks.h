/* Functions that firmware may supply. Each is called only if the library is built with its switch.
 * They run on the caller's stack, below the library's frames, and must not call the library. */
#ifndef TERCEL_HOOKS_H
#define TERCEL_HOOKS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* TERCEL_PLATFORM_KECCAK: Keccak-f[1600] in place, with FIPS 202's lane (x, y) in state[x + 5 y].
 * The state may be secret: take a time that does not depend on it, and leave no copy. */
void tercel_platform_keccak(uint64_t state[25]);

/* TERCEL_PLATFORM_PROGRESS: called again and again during a long operation, to feed a watchdog. */
void tercel_platform_progress(void);

#ifdef __cplusplus
}
#endif

#endif
