/* IEEE 754 binary64 arithmetic on bit patterns, rounded to nearest even, with integers only.
 *
 * Every operand is secret. The only operations on secrets are additions, bitwise logic,
 * multiplications and shifts of one machine word, so no compiler helper with a branch is called.
 * Falcon needs normal numbers and zeros only: subnormal operands count as zero, results below
 * 2^-1022 become zero, and infinities, NaNs and overflow give unspecified bits. */
#ifndef TERCEL_ARCH_SOFTFLOAT_BINARY64_H
#define TERCEL_ARCH_SOFTFLOAT_BINARY64_H

#include <stdint.h>

#define SOFT_SIGN_BIT ((uint64_t)1 << 63)

uint64_t tercel_soft_add(uint64_t a, uint64_t b);
uint64_t tercel_soft_mul(uint64_t a, uint64_t b);
uint64_t tercel_soft_div(uint64_t a, uint64_t b); /* b != 0 */
uint64_t tercel_soft_sqrt(uint64_t a);            /* a >= 0 */

/* 1 if a < b, else 0. This alone takes subnormal operands at their value. */
uint32_t tercel_soft_less(uint64_t a, uint64_t b);

/* |x| < 2^63 */
uint64_t tercel_soft_from_int(int64_t x);

/* |a| < 2^63 */
int64_t tercel_soft_trunc(uint64_t a);
int64_t tercel_soft_floor(uint64_t a);

#endif
