/* The caller's random source, or the operating system's. */
#if !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): declares getentropy */
#endif

#include "api/arguments.h"
#include "base/secret.h"

#if defined(TERCEL_NO_SYSTEM_RANDOM) || !__STDC_HOSTED__
#define system_random(out, len) false

#elif defined(_WIN32)
__declspec(dllimport) long __stdcall BCryptGenRandom(void *algorithm, unsigned char *out,
                                                     unsigned long len, unsigned long flags);
#define SYSTEM_PREFERRED_GENERATOR 2

static bool system_random(uint8_t *out, size_t len) {
    return BCryptGenRandom(NULL, out, (unsigned long)len, SYSTEM_PREFERRED_GENERATOR) == 0;
}

#elif defined(__APPLE__)
#include <stdlib.h>

/* iOS has no public getentropy. This is seeded by the kernel, and cannot fail. */
static bool system_random(uint8_t *out, size_t len) {
    arc4random_buf(out, len);
    return true;
}

#elif defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 25
#include <sys/syscall.h>

long syscall(long number, ...);

/* This glibc has no getentropy. The system call needs Linux 3.17. */
static bool system_random(uint8_t *out, size_t len) {
    return syscall(SYS_getrandom, out, len, 0) == (long)len;
}

#elif defined(__unix__) || defined(__wasi__)
#include <unistd.h>

/* It waits for the kernel's pool, and gives all of up to 256 bytes or fails. */
static bool system_random(uint8_t *out, size_t len) { return getentropy(out, len) == 0; }

#else
#define system_random(out, len) false
#endif

tercel_result tercel_draw_random(const tercel_random *random, uint8_t *out, size_t len) {
    bool filled = random == NULL
                      ? system_random(out, len)
                      : random->fill != NULL && random->fill(random->state, out, len) == 0;
    if (!filled) {
        wipe(out, len);
        return TERCEL_ERR_RANDOM;
    }
    TERCEL_SECRET(out, len);
    return TERCEL_OK;
}
