/* Where the Barrett NTT reduces: bit l stands for the stage with 2^l blocks. A
 * search over every schedule and every operand (tests/unit/ntt/ntt_bounds.c) shows that these are
 * safe and the fewest. */
#ifndef TERCEL_ARCH_BARRETT_SCHEDULE_H
#define TERCEL_ARCH_BARRETT_SCHEDULE_H

#define NTT_FORWARD_REDUCTIONS 0x155U /* of x, before the butterfly */
#define NTT_INVERSE_REDUCTIONS 0x3FFU /* of the sum, after it */

/* round(2^15 / q): with it, a reduction is a product with 1 that needs no multiplication by 1. */
#define BARRETT_QUOTIENT_OF_ONE 3

#endif
