/* The integer half of BerExp, which no engine's arithmetic changes. All is secret. */
#ifndef TERCEL_SAMPLER_APPROX_EXP_IMPL_H
#define TERCEL_SAMPLER_APPROX_EXP_IMPL_H

#include "arch/contract.h"
#include "sampler/tables.h"

/* ApproxExp: about 2^63 kappa exp(-y). */
#ifndef OWN_approx_exp
FORCE_INLINE uint64_t approx_exp(uint64_t y, uint64_t kappa) {
    uint64_t a = tercel_exp_coefficients[0];
    UNROLL
    for (size_t j = 1; j < 13; j++) {
        a = tercel_exp_coefficients[j] - multiply_high(y, a);
    }
    return multiply_high(kappa, a);
}
#endif

#endif
