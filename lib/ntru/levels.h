/* The solver's sizes at each depth. */
#ifndef TERCEL_NTRU_LEVELS_H
#define TERCEL_NTRU_LEVELS_H

#include <stdint.h>

/* Sizes at one depth of the solver; depth 0 is the full degree. "Small" is f, g and the reduced
 * F, G; "large" is F and G before reduction. The reference holds these as residues modulo one
 * prime per word, and loses a pair that exceeds half their product: that is the limit, as the
 * bits of a double on the scale of the top ten words. */
typedef struct {
    uint64_t small_limit, large_limit;
    uint16_t small_limbs, large_limbs;
    uint16_t small_words, large_words;
    uint16_t first_shift; /* the first round of reduction subtracts 2^first_shift k (f, g) */
    uint16_t most_bits;   /* of f and g: the mean plus six deviations */
} ntru_level;

extern const ntru_level tercel_ntru_levels[11];

#endif
