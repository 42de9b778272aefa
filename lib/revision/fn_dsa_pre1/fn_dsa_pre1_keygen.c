#include "base/table_digests.h"
#include "revision/fn_dsa_pre1/fn_dsa_pre1.h"
#include "revision/keygen.h"

#ifndef TERCEL_NO_KEYGEN

/* FN-DSA fixes no map from seeds to keys. */
const tercel_keygen_rules tercel_fn_dsa_pre1_keygen = {
    .fresh = {DISTRIBUTION(tercel_fn_dsa_512_tails), DISTRIBUTION(tercel_fn_dsa_1024_tails)},
    .orthogonal_limit = 0x3F1D2477AE4A7EB6U, /* 72107278641426 / 2^32 / q^2 */
    .tables_digest = FN_DSA_TABLES_DIGEST,
};

#endif
