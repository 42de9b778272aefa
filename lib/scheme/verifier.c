#include "scheme/verifier.h"

#include "base/secret.h"
#include "ring/hash_to_point.h"
#include "scheme/public_key.h"

_Static_assert(2 * (1024 + POINT_SLACK(512)) <= TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512) &&
                   2 * (2048 + POINT_SLACK(1024)) <= TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024),
               "s2, and a hashed point");

void tercel_start_verifiers(const tercel_backend *backend, tercel_verifier *const verifiers[],
                            const tercel_options *const options[], size_t count) {
    const tercel_revision *revision = verifiers[0]->params->revision;
    uint8_t key_hashes[MAX_WAYS][KEY_HASH_BYTES], *hashes[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    const tercel_public_key *keys[MAX_WAYS];
    size_t needed = 0;
    for (size_t i = 0; i < count; i++) {
        if (verifiers[0]->params->binds_message_to_key && options[i]->input != TERCEL_INPUT_MU) {
            hashes[needed] = key_hashes[i];
            sponges[needed] = &verifiers[i]->message.sponge;
            keys[needed++] = &verifiers[i]->key;
        }
    }
    if (needed > 0) {
        tercel_hash_public_keys(backend, hashes, sponges, keys, needed);
    }
    for (size_t i = 0; i < count; i++) {
        revision->start_message(backend, &verifiers[i]->message, verifiers[i]->signature.bytes + 1,
                                key_hashes[i], options[i]);
    }
}

/* Leaves s2 h in the first half of the work memory. The second is free again afterwards. */
static tercel_result multiply_out(const tercel_backend *backend, const tercel_params *params,
                                  tercel_measure *s2_measure, const tercel_equation *equation) {
    const size_t n = degree_of(params);
    int16_t *s2 = equation->work;
    const int16_t *h = equation->key == NULL
                           ? equation->multiplier
                           : tercel_public_multiplier(backend, params, s2 + n, equation->key);
    if (h == NULL) {
        return TERCEL_ERR_KEY_MALFORMED;
    }
    if (!tercel_decode_signature(backend, params, s2, equation->signature)) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    *s2_measure = backend->ring_measure(s2, params->revision->s2_limit, n);
    backend->ntt(s2, params->logn);
    backend->ring_multiply(s2, s2, h, n);
    backend->inverse_ntt(s2, params->logn);
    return TERCEL_OK;
}

#ifdef TERCEL_ACCELERATOR
/* With an accelerator, only the decoding is done here. */
static tercel_result check_elsewhere(const tercel_backend *backend, const tercel_params *params,
                                     const tercel_equation *equation) {
    const tercel_public_key *key = equation->key;
    const tercel_bit_order order = params->revision->order;
    const size_t n = degree_of(params);
    int16_t *s2 = equation->work;
    const int16_t *h = s2 + n;
    tercel_key_domain domain = params->revision->key_in_ntt_form ? KEY_NTT : KEY_COEFFICIENTS;
    if (key == NULL || key->prepared) {
        h = key == NULL ? equation->multiplier
                        : tercel_public_multiplier(backend, params, NULL, key);
        domain = KEY_MULTIPLIER;
    } else if (!backend->unpack_residues(s2 + n, (const uint8_t *)key->data + 1, n, order)) {
        return TERCEL_ERR_KEY_MALFORMED;
    }
    if (!tercel_decode_signature(backend, params, s2, equation->signature)) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    tercel_vector_measures measures = measures_for(params);
    if (!OFFLOAD(measure_equation(&measures, s2, h, domain, equation->sponge->state, n, order))) {
        return TERCEL_ERR_FAULT;
    }
    /* Public: it is the verdict. */
    return declassify_is_zero(too_long(params, measures.s1, measures.s2))
               ? TERCEL_OK
               : TERCEL_ERR_SIGNATURE_INVALID;
}
#endif

void tercel_check_equations(const tercel_backend *backend, const tercel_params *params,
                            tercel_result results[], const tercel_equation equations[],
                            size_t count) {
#ifdef TERCEL_ACCELERATOR
    if (OFFLOAD(verifies())) {
        for (size_t i = 0; i < count; i++) {
            results[i] = check_elsewhere(backend, params, &equations[i]);
        }
        return;
    }
#endif
    const size_t n = degree_of(params);
    tercel_point_request requests[MAX_WAYS];
    tercel_measure s2_measures[MAX_WAYS];
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        const tercel_equation *equation = &equations[i];
        results[i] = multiply_out(backend, params, &s2_measures[i], equation);
        if (results[i] == TERCEL_OK) {
            requests[pending++] = (tercel_point_request){
                equation->work + n, equation->sponge, equation->signature->form == TERCEL_FORM_CT};
        }
    }
    if (pending > 0) {
        tercel_hash_to_points(backend, n, params->revision->order, requests, pending);
    }
    for (size_t i = 0; i < count; i++) {
        if (results[i] == TERCEL_OK) {
            int16_t *s1 = equations[i].work;
            backend->ring_subtract(s1, s1 + n, s1, n);
            tercel_measure s1_measure = backend->ring_measure(s1, params->revision->s1_limit, n);
            /* Public: it is the verdict. */
            results[i] = declassify_is_zero(too_long(params, s1_measure, s2_measures[i]))
                             ? TERCEL_OK
                             : TERCEL_ERR_SIGNATURE_INVALID;
        }
    }
}

NEVER_INLINE void tercel_finish_verifiers(const tercel_backend *backend, tercel_result results[],
                                          tercel_verifier *const verifiers[], size_t count,
                                          uint8_t *work) {
    const tercel_params *params = verifiers[0]->params;
    tercel_message *messages[MAX_WAYS] = {NULL};
    tercel_equation equations[MAX_WAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        messages[i] = &verifiers[i]->message;
    }
    params->revision->end_messages(backend, messages, count);
    for (size_t i = 0; i < count; i++, work += params->verify_work_len) {
        const tercel_signature *signature = &verifiers[i]->signature;
        tercel_shake *sponge = &messages[i]->sponge;
        params->revision->point_sponge(backend, sponge, messages[i], signature->bytes + 1);
        equations[i] =
            (tercel_equation){&verifiers[i]->key, NULL, signature, sponge, (int16_t *)work};
    }
    tercel_check_equations(backend, params, results, equations, count);
    for (size_t i = 0; i < count; i++) {
        const bool decoded = results[i] == TERCEL_OK || results[i] == TERCEL_ERR_SIGNATURE_INVALID;
        if (decoded && !tercel_is_in_form(&verifiers[i]->signature, verifiers[i]->wanted_form)) {
            results[i] = TERCEL_ERR_SIGNATURE_FORM;
        }
    }
}
