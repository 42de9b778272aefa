/* Numbers with 32 integer bits and 64 fraction bits, in two's complement. Every rounding of the
 * engine is decided in this file and in roots.h. Changing one, or the order of operations anywhere
 * in this folder, makes another signer, which needs another FIXED_ARITHMETIC_ID.
 *
 * A *fraction* is a uint64_t that stands for itself over 2^64. Everything is secret, and no result
 * leaves [-2^31, 2^31): docs/internals/fixed-point.md has the bounds. */
#ifndef TERCEL_ENGINE_FIXED_NUMBER_IMPL_H
#define TERCEL_ENGINE_FIXED_NUMBER_IMPL_H

#include "sampler/approx_exp_impl.h"

/* A step that a small core calls, and that others inline. */
#ifdef USES_SMALL_STACK
#define FIXED_STEP OUT_OF_LINE
#else
#define FIXED_STEP FORCE_INLINE
#endif

/* A number in memory. */
typedef struct {
    uint32_t fraction[2], whole;
} MAY_ALIAS fx_cell;

/* A complex one. */
typedef struct {
    fx_cell re, im;
} MAY_ALIAS fx_slot;

#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX && !defined(TERCEL_FIXED_LIMBS)
#define FX_IN_WORDS
#include "arch/words_impl.h"
typedef word_pair fx;
#else
typedef struct {
    uint32_t limbs[3];
} fx;
#endif

/* Exact. The whole part is the floor. */
FORCE_INLINE fx fx_of(int32_t whole, uint64_t fraction);
FORCE_INLINE int32_t fx_floor(fx x);
FORCE_INLINE uint64_t fx_fraction(fx x);
FORCE_INLINE fx fx_load(const fx_cell *in);
FORCE_INLINE void fx_store(fx_cell *out, fx x);
FORCE_INLINE fx fx_add(fx x, fx y);
FORCE_INLINE fx fx_sub(fx x, fx y);

/* x / 2^count, rounded down, for a count from 1 to 31 that may be secret. */
FORCE_INLINE fx fx_shift_right(fx x, uint32_t count);

/* x y, rounded to nearest with ties upward. */
FORCE_INLINE fx fx_mul(fx x, fx y);
FORCE_INLINE fx fx_mul_fraction(fx x, uint64_t y);

/* x y, rounded down, as in ApproxExp. */
FORCE_INLINE uint64_t fraction_mul(uint64_t x, uint64_t y);

#ifdef FX_IN_WORDS
#include "engine/fixed/number_64_impl.h"
#else
#include "engine/fixed/number_32_impl.h"
#endif

FORCE_INLINE fx fx_half(fx x) { return fx_shift_right(x, 1); }

/* x 2^32, rounded down, for x >= 0. */
FORCE_INLINE uint64_t fx_upper_bits(fx x) {
    return (uint64_t)(uint32_t)fx_floor(x) << 32 | fx_fraction(x) >> 32;
}

/* Whether the value is within 2^bits, for assertions. */
FORCE_INLINE bool fx_within(fx x, unsigned bits) {
    return fx_floor(x) >= -((int32_t)1 << bits) && fx_floor(x) < (int32_t)1 << bits;
}

#endif
