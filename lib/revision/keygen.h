/* What a revision decides about key generation. */
#ifndef TERCEL_REVISION_KEYGEN_H
#define TERCEL_REVISION_KEYGEN_H

#include "ntru/draw.h"
#include "tercel/tercel.h"

#define DISTRIBUTION(table) {table, COUNT_OF(table)}

typedef struct {
    tercel_distribution fresh[2]; /* for tercel_draw_fresh */
    tercel_distribution seeded;   /* for tercel_draw_like_reference; empty if no seed fixes a key */
    uint64_t orthogonal_limit;    /* for tercel_passes_tests */
    uint64_t tables_digest;       /* of the three tables in order, for the self-test */
} tercel_keygen_rules;

#define DECLARE_KEYGEN(constant, number, name, revision, ...) \
    extern const tercel_keygen_rules tercel_##revision##_keygen;
TERCEL_SCHEMES(DECLARE_KEYGEN)

#endif
