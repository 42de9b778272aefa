/* Verify, for a group: 1 to MAX_WAYS signatures of one scheme, hashed side by side. */
#ifndef TERCEL_SCHEME_VERIFIER_H
#define TERCEL_SCHEME_VERIFIER_H

#include "scheme/message.h"
#include "scheme/signature.h"

/* A verification in progress, with a checked key and a parsed signature. */
typedef struct {
    uint32_t magic; /* marks an open stream */
    tercel_form wanted_form;
    const tercel_params *params;
    tercel_public_key key;
    tercel_signature signature;
    tercel_message message;
} MAY_ALIAS tercel_verifier;

void tercel_start_verifiers(const tercel_backend *backend, tercel_verifier *const verifiers[],
                            const tercel_options *const options[], size_t count);

/* Each verifier takes TERCEL_VERIFY_WORK_BYTES of `work`. */
void tercel_finish_verifiers(const tercel_backend *backend, tercel_result results[],
                             tercel_verifier *const verifiers[], size_t count, uint8_t *work);

/* The last step alone, which signing also takes on its own output. */
typedef struct {
    const tercel_public_key *key; /* or NULL, with */
    const int16_t *multiplier;
    const tercel_signature *signature;
    tercel_shake *sponge; /* of the hashed point */
    int16_t *work;        /* TERCEL_VERIFY_WORK_BYTES */
} tercel_equation;

void tercel_check_equations(const tercel_backend *backend, const tercel_params *params,
                            tercel_result results[], const tercel_equation equations[],
                            size_t count);

static inline tercel_vector_measures measures_for(const tercel_params *params) {
    return (tercel_vector_measures){.s1_limit = params->revision->s1_limit,
                                    .s2_limit = params->revision->s2_limit};
}

/* Nonzero unless s1 and s2 are within the revision's limits and the norm bound. Constant time. */
static inline uint32_t too_long(const tercel_params *params, const tercel_vector_measures *s) {
    const tercel_measure s1 = s->s1, s2 = s->s2;
    const uint32_t sum = s1.squared_norm + s2.squared_norm;
    return (s1.squared_norm | s2.squared_norm | sum | (norm_bound_of(params) - sum)) >> 31 |
           s1.beyond_limit | s2.beyond_limit;
}

#endif
