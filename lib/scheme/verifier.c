/* Verify, which is Algorithm 16 of the Falcon specification, with its step numbers. */
#include "scheme/verifier.h"

#include "base/secret.h"
#include "ring/hash_in_lanes.h"
#include "scheme/public_key.h"

_Static_assert(2 * (1024 + POINT_SLACK(512)) <= TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512) &&
                   2 * (2048 + POINT_SLACK(1024)) <= TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024),
               "s2, and a hashed point");

RUNS_ONCE void tercel_start_verifiers(const tercel_backend *backend,
                                      tercel_verifier *const verifiers[],
                                      const tercel_options *const options[], size_t count) {
    const tercel_revision *revision = verifiers[0]->params->revision;
    uint8_t key_hashes[MAX_WAYS][KEY_HASH_BYTES], *hashes[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    const tercel_public_key *keys[MAX_WAYS];
    size_t needed = 0;
    /*@ eva: dynamic_split needed; */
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
        revision->start_message(backend, &verifiers[i]->message, verifiers[i]->params->logn,
                                verifiers[i]->signature.bytes + 1, key_hashes[i], options[i]);
    }
}

/* An encoded key is decoded into `h`. False if it is malformed. */
static bool open_equation(const tercel_backend *backend, const tercel_params *params,
                          tercel_ring_equation *opened, int16_t *h,
                          const tercel_equation *equation) {
    const tercel_public_key *key = equation->key;
    *opened =
        (tercel_ring_equation){equation->work, equation->multiplier, equation->sponge,
                               equation->signature->form == TERCEL_FORM_CT, measures_for(params)};
    if (key != NULL && key->prepared) {
        opened->multiplier = prepared_multiplier(key);
    }
    return key == NULL || key->prepared || unpack_public_key(backend, params, h, key);
}

/* Steps 6 to 9. */
static tercel_result verdict_on(const tercel_params *params, const tercel_vector_measures *s) {
    /* Public: it is the verdict. */
    return declassify_is_zero(too_long(params, s)) ? TERCEL_OK : TERCEL_ERR_SIGNATURE_INVALID;
}

#ifdef TERCEL_HAVE_FUSED_KERNELS
#define TRACE_FITS(constant, number, name, revision, logn, key_hash, spare, compressed, padded, \
                   ct) \
    _Static_assert( \
        ((compressed) + TRACE_SLACK <= 2 << (logn) && (padded) + TRACE_SLACK <= 2 << (logn)), \
        name);
TERCEL_SCHEMES(TRACE_FITS)

/* Steps 2 to 4, from where the hashing left them. */
static bool finish_decoding(const tercel_backend *backend, const tercel_params *params,
                            const tercel_equation *e, const tercel_trace *trace) {
    if (trace->traced == 0) {
        return tercel_decode_signature(backend, params, e->work, e->signature);
    }
    const size_t used = backend->fused->decompress_traced_vartime(
        e->work, degree_of(params), trace->body, trace->len, params->revision->s2_limit,
        params->revision->order, trace->traced);
    return only_padding_follows(e->signature->form, trace->body, trace->len, used);
}

/* Here step 1 comes first, so that the decoder can start inside it. The point then takes the place
 * of h, which goes on the stack. */
NEVER_INLINE static void check_fused(const tercel_backend *backend, const tercel_params *params,
                                     tercel_result results[], const tercel_equation equations[],
                                     size_t count) {
    const size_t n = degree_of(params), head = body_offset(params);
    tercel_point_request requests[MAX_WAYS];
    tercel_trace traces[MAX_WAYS];
    requests[0].point = NULL; /* as below */
    bool in_lanes = true;
    for (size_t i = 0; i < count; i++) {
        const tercel_equation *e = &equations[i];
        const tercel_signature *signature = e->signature;
        requests[i] =
            (tercel_point_request){e->work + n, e->sponge, signature->form == TERCEL_FORM_CT};
        traces[i] =
            (tercel_trace){signature->bytes + head, signature->len - head, (uint8_t *)e->work, 0};
        in_lanes &= !requests[i].constant_time;
    }
    if (in_lanes) {
        tercel_hash_in_lanes(backend, n, params->revision->order, requests, traces, count);
    } else {
        tercel_hash_to_points(backend, n, params->revision->order, requests, count);
    }
    for (size_t i = 0; i < count; i++) {
        _Alignas(TERCEL_ALIGNMENT) int16_t h[TERCEL_MAX_DEGREE];
        tercel_ring_equation e;
        if (!open_equation(backend, params, &e, h, &equations[i])) {
            results[i] = TERCEL_ERR_KEY_MALFORMED;
        } else if (!finish_decoding(backend, params, &equations[i], &traces[i])) {
            results[i] = TERCEL_ERR_SIGNATURE_MALFORMED;
        } else {
            const bool given = e.multiplier != NULL;
            backend->fused->measure_equation(&e.measures, e.work, given ? e.multiplier : h,
                                             given ? KEY_MULTIPLIER : params->revision->key_domain,
                                             requests[i].point, h, params->logn); /* step 5 */
            results[i] = verdict_on(params, &e.measures);
        }
    }
}
#endif

RUNS_ONCE void tercel_check_equations(const tercel_backend *backend, const tercel_params *params,
                                      tercel_result results[], const tercel_equation equations[],
                                      size_t count) {
#ifdef TERCEL_HAVE_FUSED_KERNELS
    if (backend->fused != NULL) {
        check_fused(backend, params, results, equations, count);
        return;
    }
#endif
    tercel_ring_equation decoded[MAX_WAYS];
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        const tercel_equation *e = &equations[i];
        if (!open_equation(backend, params, &decoded[pending], e->work + degree_of(params), e)) {
            results[i] = TERCEL_ERR_KEY_MALFORMED;
        } else if (!tercel_decode_signature(backend, params, e->work, e->signature)) {
            results[i] = TERCEL_ERR_SIGNATURE_MALFORMED; /* steps 2 to 4 */
        } else {
            results[i] = TERCEL_OK;
            pending++;
        }
    }
    /* Steps 1 and 5: c = HashToPoint(r || m), and s1 = c - s2 h. */
    const bool sound =
        tercel_measure_equations(backend, decoded, pending, params->revision->key_domain,
                                 params->logn, params->revision->order);
    for (size_t i = 0, k = 0; i < count; i++) {
        if (results[i] == TERCEL_OK) {
            const tercel_result verdict = verdict_on(params, &decoded[k++].measures);
            results[i] = sound ? verdict : TERCEL_ERR_FAULT;
        }
    }
}

RUNS_ONCE NEVER_INLINE void tercel_finish_verifiers(const tercel_backend *backend,
                                                    tercel_result results[],
                                                    tercel_verifier *const verifiers[],
                                                    size_t count, uint8_t *work) {
    const tercel_params *params = verifiers[0]->params;
    tercel_message *messages[MAX_WAYS] = {NULL};
    tercel_equation equations[MAX_WAYS];
    equations[0].key = NULL; /* GCC cannot see that count > 0, and clearing them all is slow */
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
