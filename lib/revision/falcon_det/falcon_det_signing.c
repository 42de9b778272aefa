/* Each attempt keys ChaCha20 from XOF(logn || private key || message). */
#include "revision/falcon/falcon.h"

#ifndef TERCEL_NO_SIGN

static void absorb_keys_after_degree(const tercel_backend *backend, tercel_signer *const signers[],
                                     size_t count) {
    tercel_falcon_absorb_prefixed_keys(backend, signers, count, &signers[0]->params->logn, 1);
}

/* Each twin sets its own version: one seed must never serve two. */
static void set_versions(const tercel_backend *backend, tercel_signer *const signers[],
                         size_t count) {
    (void)backend;
    for (size_t i = 0; i < count; i++) {
        signers[i]->nonce[0] = 0;
    }
}

const tercel_signing tercel_falcon_det_signing = {
    .rules = FALCON_SAMPLING_RULES,
    .ahead_bytes = {CHACHA_AHEAD_BYTES, CHACHA_AHEAD_BYTES},
    .default_engines = TERCEL_FLAG_REFERENCE, /* one point must have one signer */
    .flags = TERCEL_FLAG_REFERENCE,
    .signs_twice = true,
    .absorb_keys = absorb_keys_after_degree,
    .derive_nonces = set_versions,
    .start_generators = tercel_falcon_key_generators,
};

#endif
