/* Tables for key generation, from tools/make_keygen_tables.py. */
#ifndef TERCEL_TABLES_KEYGEN_H
#define TERCEL_TABLES_KEYGEN_H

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

/* Over 2^63: P(x = 0), then P(|x| > j given x != 0) for j = 1, 2, ... */
extern const uint64_t tercel_falcon_base_draw[26];

/* Over 2^63: P(|x| > j) for a coefficient x and j = 0, 1, ... */
extern const uint64_t tercel_falcon_512_tails[37];
extern const uint64_t tercel_falcon_1024_tails[26];
extern const uint64_t tercel_fn_dsa_512_tails[17];
extern const uint64_t tercel_fn_dsa_1024_tails[12];

#endif
