/* Babai's reduction: subtracting k (f, g) from (F, G), with k the coefficient-wise rounding of
 * (F f* + G g*)/(f f* + g g*), where f*(x) = f(1/x). */
#ifndef TERCEL_NTRU_REDUCE_H
#define TERCEL_NTRU_REDUCE_H

#include "ntru/kernels.h"
#include "ntru/bigpoly.h"
#include "ntru/levels.h"

/* Below the full degree, for fg = (f, g) and FG = (F, G) of 2^logn coefficients. The floats are
 * the reference's to the last bit, so that both give up on the same pairs. Returns the number of
 * bits at which F and G now wrap, or 0 to give up. Takes at most 36 bytes a coefficient from the
 * arena, and 28 if there is a single round. */
size_t tercel_ntru_reduce(const tercel_backend *backend, const bigpoly FG[2], const bigpoly fg[2],
                          unsigned logn, const ntru_level *level, tercel_arena arena);

/* At the full degree, where F and G have one limb and g follows f. Returns whether the result has
 * coefficients within +-127 and satisfies f G - g F = q. Takes 20 bytes a coefficient. */
bool tercel_ntru_reduce_and_check(const tercel_backend *backend, const bigpoly FG[2],
                                  const int8_t *fg, unsigned logn, tercel_arena arena);

#endif
