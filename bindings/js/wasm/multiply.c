/* Clang turns a 64-bit high product, however it is written, into a call of its runtime library.
 * This is that function, without a branch, so that the module needs no such library. */
#include "base/secret.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__uint128_t __multi3(__uint128_t a, __uint128_t b) {
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    /* Hidden, or this would become a call of itself. */
    const uint64_t x0 = hide64((uint32_t)x), x1 = hide64(x >> 32), y0 = (uint32_t)y, y1 = y >> 32;
    const uint64_t middle = x1 * y0 + (x0 * y0 >> 32);
    const uint64_t high = x1 * y1 + (middle >> 32) + ((x0 * y1 + (uint32_t)middle) >> 32);
    return (__uint128_t)(high + (uint64_t)(a >> 64) * y + (uint64_t)(b >> 64) * x) << 64 | x * y;
}
