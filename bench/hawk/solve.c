/* Tercel's solver, compiled once more with q = 1 and with the sizes of HAWK's shorter f and g. */
#include "solve.h"

#include "api/dispatch.h"
#include "ntru/kernels.h"
#include "ntru/levels.h"

#define DEPTHS COUNT_OF(tercel_ntru_levels)

static uint16_t limbs_for(unsigned words) {
    return (uint16_t)((words * NTRU_WORD_BITS + BIGPOLY_LIMB_BITS - 1) / BIGPOLY_LIMB_BITS);
}

/* HAWK's (f, g) is 2^1.49 (n = 512) or 2^0.51 (n = 1024) times shorter than Falcon's, and each
 * field norm doubles that exponent. Unreduced (F, G) is three times as long as (f, g). */
static ntru_level shorten_level(unsigned logn, unsigned depth) {
    const unsigned words = ((logn == 9 ? 46U : 15U) << depth) / 32 / NTRU_WORD_BITS;
    ntru_level level = tercel_ntru_levels[depth];
    if (words > 0) {
        level.small_words = (uint16_t)(level.small_words - words);
        level.small_limbs = limbs_for(level.small_words);
    }
    if (words > 0 && depth < logn) {
        level.large_words = (uint16_t)(level.large_words - 3 * words);
        level.large_limbs = limbs_for(level.large_words);
        level.most_bits = (uint16_t)(level.most_bits - words * NTRU_WORD_BITS);
        level.first_shift = (uint16_t)(level.first_shift - 2 * words * NTRU_WORD_BITS);
    }
    return level;
}

static _Thread_local ntru_level levels[DEPTHS];

#undef Q
#define Q 1
#define tercel_ntru_levels levels
#define tercel_ntru_bezout hawk_ntru_bezout
#define tercel_ntru_reduce_and_check hawk_ntru_reduce_and_check
#define tercel_ntru_solve hawk_ntru_solve

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "ntru/bezout.c"
#include "ntru/finish.c"
#include "ntru/solve.c"
/* NOLINTEND(bugprone-suspicious-include) */

bool hawk_solve(const hawk_parameters *set, int32_t *F, const int8_t *fg) {
    _Alignas(64) int8_t work[NTRU_WORK_BYTES(10)];
    const unsigned logn = set->n == 512 ? 9 : 10;
    for (unsigned depth = 0; depth <= logn; depth++) {
        levels[depth] = shorten_level(logn, depth);
    }
    memcpy(work, fg, 2 * set->n);
    if (!hawk_ntru_solve(tercel_backend_in_use(), logn, work)) {
        return false;
    }
    for (size_t i = 0; i < set->n; i++) {
        F[i] = (int32_t)work[2 * set->n + i];
    }
    return true;
}
