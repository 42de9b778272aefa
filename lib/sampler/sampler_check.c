/* A flipped bit in a sampler's table can leak the key while every signature verifies. */
#include "sampler/tables.h"

#ifndef TERCEL_NO_SIGN

#include "base/checksum.h"
#include "base/table_digests.h"

bool tercel_sampler_tables_are_whole(void) {
    bool whole = table_has_sum(tercel_rcdt_72, sizeof tercel_rcdt_72, SUM_OF_tercel_rcdt_72) &&
                 table_has_sum(tercel_rcdt_79, sizeof tercel_rcdt_79, SUM_OF_tercel_rcdt_79) &&
                 table_has_sum(tercel_exp_coefficients, sizeof tercel_exp_coefficients,
                               SUM_OF_tercel_exp_coefficients);
#ifdef TERCEL_HAVE_VECTORS
    whole &= table_has_sum(&tercel_rcdt_top, sizeof tercel_rcdt_top, SUM_OF_tercel_rcdt_top) &&
             table_has_sum(tercel_power_coefficients, sizeof tercel_power_coefficients,
                           SUM_OF_tercel_power_coefficients);
#endif
#ifdef TERCEL_HAVE_RV64
    whole &= table_has_sum(tercel_rcdt_words, sizeof tercel_rcdt_words, SUM_OF_tercel_rcdt_words);
#endif
    return whole;
}

#endif
