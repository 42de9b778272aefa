/* The steps that signing's entry points share. */
#ifndef TERCEL_API_SIGN_STEPS_H
#define TERCEL_API_SIGN_STEPS_H

#include "api/arguments.h"
#include "api/sign_memory.h"

/* Field by field, since a stream's checksum also covers the padding. */
static inline tercel_result open_signer(tercel_signer *signer, const tercel_private_key *key,
                                        const tercel_options *options) {
    memset(signer, 0, sizeof *signer);
    RETURN_IF_ERROR(open_private_key(&signer->params, key));
    const uint32_t flags = tercel_signing_of(signer->params)->flags | TERCEL_FLAG_PLAIN_SAMPLER |
                           TERCEL_FLAG_FIXED_POINT;
    RETURN_IF_ERROR(open_options(signer->params, options, flags, false));
    signer->key.scheme = key->scheme;
    signer->key.data = key->data;
    signer->key.len = key->len;
    signer->key.prepared = key->prepared;
    signer->form = options->form;
    signer->flags = options->flags;
    RETURN_IF_ERROR(check_engine(signer->params, in_fixed_point(signer)));
    const tercel_prepared_private *prepared = key->prepared ? key->data : NULL;
    return prepared != NULL && prepared->fixed_point != in_fixed_point(signer) ? TERCEL_ERR_ENGINE
                                                                               : TERCEL_OK;
}

static inline tercel_result draw_for(tercel_signer *signer, const tercel_random *random) {
    const size_t len = tercel_signing_of(signer->params)->random_bytes;
    return len == 0 ? TERCEL_OK : tercel_draw_random(random, signer->nonce, len);
}

static inline tercel_result release(uint8_t *signature, size_t *signature_len,
                                    const tercel_sign_job *job) {
    if (job->result == TERCEL_OK) {
        memcpy(signature, job->encoding, job->signature.len);
        *signature_len = job->signature.len;
    }
    return job->result;
}

#endif
