/* The steps that signing's entry points share. */
#ifndef TERCEL_API_SIGN_STEPS_H
#define TERCEL_API_SIGN_STEPS_H

#include "api/arguments.h"
#include "scheme/sign.h"

/* Makes the flags name one engine. If they name none it is a prepared key's own, or the default. */
static inline tercel_result choose_engine(const tercel_backend *backend,
                                          const tercel_params *params,
                                          const tercel_private_key *key, uint32_t *flags) {
    const tercel_signing *signing = tercel_signing_of(params);
    const tercel_prepared_private *prepared = key->prepared ? key->data : NULL;
    uint32_t named = *flags & ENGINE_FLAGS;
    if ((named & ~signing->flags) != 0 || (named & (named - 1)) != 0) {
        return TERCEL_ERR_OPTION;
    }
    if (named == 0) {
        named = prepared != NULL ? prepared->engine & signing->flags & ENGINE_FLAGS
                                 : tercel_default_engine(backend, signing->default_engines);
    }
    *flags |= named;
    return tercel_engine_named(backend, named) == NULL ||
                   (prepared != NULL && prepared->engine != named)
               ? TERCEL_ERR_ENGINE
               : TERCEL_OK;
}

/* Field by field, since a stream's checksum also covers the padding. */
static inline tercel_result open_signer(const tercel_backend *backend, tercel_signer *signer,
                                        const tercel_private_key *key,
                                        const tercel_options *options) {
    memset(signer, 0, sizeof *signer);
    RETURN_IF_ERROR(open_private_key(&signer->params, key));
    const uint32_t flags = tercel_signing_of(signer->params)->flags | TERCEL_FLAG_PLAIN_SAMPLER;
    RETURN_IF_ERROR(open_options(signer->params, options, flags, false));
    signer->key.scheme = key->scheme;
    signer->key.data = key->data;
    signer->key.len = key->len;
    signer->key.prepared = key->prepared;
    signer->form = options->form;
    signer->flags = options->flags;
    return choose_engine(backend, signer->params, key, &signer->flags);
}

static inline tercel_result draw_for(tercel_signer *signer, const tercel_random *random) {
    const size_t len = tercel_signing_of(signer->params)->random_bytes;
    signer->system_random = random == NULL;
    return len == 0 ? TERCEL_OK : tercel_draw_random(random, signer->randomness, len);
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
