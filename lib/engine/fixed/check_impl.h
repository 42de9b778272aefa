/* check_basis of arch/backend.h, for a build without the binary64 engine. */
#ifndef TERCEL_ENGINE_FIXED_CHECK_IMPL_H
#define TERCEL_ENGINE_FIXED_CHECK_IMPL_H

#include "engine/fixed/tree_impl.h"

/* q / 1.17^2, lowered by 2^-32 of itself as the binary64 test is. */
#define LEAST_LEAF_WHOLE 8977
#define LEAST_LEAF_FRACTION 0x47F159D663870A7DU

/* The rightmost leaf of a's tree is the least, and is q^2 over the squared Gram-Schmidt norm. */
static bool check_basis_in_integers(const tercel_basis *basis, unsigned logn, void *scratch) {
    const size_t n = (size_t)1 << logn;
    residue *terms = scratch;
    fx_cell *diagonal = scratch, unused;
    uint32_t invalid = gram_terms(terms, basis, logn);
    pair_coefficients(terms + 4 * n, terms + 2 * n, n);
    invalid |= transform_diagonal(diagonal, terms + 4 * n, n);
    if (!declassify_is_zero(invalid)) { /* Public: the same for every valid key. */
        return false;
    }
    for (size_t half = n / 4; half > 0; half /= 2) {
        for (size_t j = 0; j < half; j++) {
            decompose(&unused, &diagonal[j], &unused, &diagonal[2 * j], 1);
        }
    }
    const fx excess = fx_sub(fx_load(diagonal), fx_of(LEAST_LEAF_WHOLE, LEAST_LEAF_FRACTION));
    /* Public: the same for every valid key. */
    return declassify_is_zero((uint32_t)fx_floor(excess) >> 31);
}

#endif
