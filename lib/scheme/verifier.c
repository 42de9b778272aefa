/* Verify, which is Algorithm 16 of the Falcon specification, with its step numbers. */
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
        if (verifiers[0]->params->key_hash_len > 0 && options[i]->input != TERCEL_INPUT_MU) {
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

/* Steps 2 to 4: s2 = Decompress(s), or a refusal. An encoded key is decoded too. */
static tercel_result decode_equation(const tercel_backend *backend, const tercel_params *params,
                                     tercel_ring_equation *decoded,
                                     const tercel_equation *equation) {
    const tercel_public_key *key = equation->key;
    *decoded =
        (tercel_ring_equation){equation->work, equation->multiplier, equation->sponge,
                               equation->signature->form == TERCEL_FORM_CT, measures_for(params)};
    if (key != NULL && key->prepared) {
        decoded->multiplier = prepared_multiplier(key);
    } else if (key != NULL &&
               !unpack_public_key(backend, params, equation->work + degree_of(params), key)) {
        return TERCEL_ERR_KEY_MALFORMED;
    }
    return tercel_decode_signature(backend, params, equation->work, equation->signature)
               ? TERCEL_OK
               : TERCEL_ERR_SIGNATURE_MALFORMED;
}

void tercel_check_equations(const tercel_backend *backend, const tercel_params *params,
                            tercel_result results[], const tercel_equation equations[],
                            size_t count) {
    tercel_ring_equation decoded[MAX_WAYS];
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        results[i] = decode_equation(backend, params, &decoded[pending], &equations[i]);
        if (results[i] == TERCEL_OK) {
            pending++;
        }
    }
    /* Steps 1 and 5: c = HashToPoint(r || m), and s1 = c - s2 h. */
    const bool sound =
        tercel_measure_equations(backend, decoded, pending, params->revision->key_domain,
                                 params->logn, params->revision->order);
    for (size_t i = 0, k = 0; i < count; i++) {
        if (results[i] == TERCEL_OK) {
            /* Steps 6 to 9. Public: it is the verdict. */
            const bool is_short = declassify_is_zero(too_long(params, &decoded[k++].measures));
            results[i] = !sound     ? TERCEL_ERR_FAULT
                         : is_short ? TERCEL_OK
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
