/* Randomised signing derives what the reference draws:
 *   nonce || seed = XOF("Tercel Falcon 1" || 0 || private key || name || form || 48 random bytes)
 *   stream        = XOF(seed || the first 32 coefficients of the point, 16 bits each, low first)
 * The name is the arithmetic's, and is empty for the reference's. The system's random bytes are
 * mixed with the key's checksum (scheme/signer.c). The stream is a function of the point, and one
 * point cannot get two signatures. Each attempt keys ChaCha20 from it. */
#include "revision/falcon/falcon.h"

#ifndef TERCEL_NO_SIGN

#define FALCON_SEED_BYTES 48
#define POINT_DIGEST_VALUES 32

void tercel_falcon_absorb_prefixed_keys(const tercel_backend *backend,
                                        tercel_signer *const signers[], size_t count,
                                        const uint8_t *prefix, size_t prefix_len) {
    tercel_transfer keys[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = signers[i];
        tercel_shake_init(&signer->secret);
        tercel_shake_absorb(backend, &signer->secret, prefix, prefix_len);
        keys[i] = absorbing(&signer->secret, signer->key.data, signer->key.len);
    }
    tercel_shake_transfer(backend, keys, count);
}

static void absorb_keys_after_label(const tercel_backend *backend, tercel_signer *const signers[],
                                    size_t count) {
    static const uint8_t domain[16] = "Tercel Falcon 1";
    tercel_falcon_absorb_prefixed_keys(backend, signers, count, domain, sizeof domain);
}

static void derive_nonces(const tercel_backend *backend, tercel_signer *const signers[],
                          size_t count) {
    tercel_transfer nonces[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = signers[i];
        tercel_shake_absorb(backend, &signer->secret, (const uint8_t[]){(uint8_t)signer->form}, 1);
        tercel_shake_absorb(backend, &signer->secret, signer->randomness, RANDOM_MAX_BYTES);
        nonces[i] = squeezing(&signer->secret, signer->nonce, TERCEL_NONCE_BYTES);
    }
    tercel_shake_finish(backend, nonces, count);
    for (size_t i = 0; i < count; i++) {
        /* Public: the signature carries it. */
        TERCEL_DECLASSIFY(signers[i]->nonce, TERCEL_NONCE_BYTES);
        /* From here on `secret` is the stream's sponge, which has absorbed the seed. */
        tercel_shake_restart(backend, &signers[i]->secret, FALCON_SEED_BYTES);
    }
}

static void absorb_point(const tercel_backend *backend, tercel_shake *sponge,
                         const int16_t *point) {
    uint8_t bytes[2 * POINT_DIGEST_VALUES];
    for (size_t i = 0; i < POINT_DIGEST_VALUES; i++) {
        bytes[2 * i] = (uint8_t)point[i];
        bytes[2 * i + 1] = (uint8_t)(point[i] >> 8);
    }
    tercel_shake_absorb(backend, sponge, bytes, sizeof bytes);
}

void tercel_falcon_key_generators(const tercel_backend *backend, tercel_sign_job *const jobs[],
                                  size_t count, unsigned attempt) {
    tercel_transfer keys[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = jobs[i]->signer;
        if (attempt == 0) {
            tercel_shake_pad(backend, &signer->secret);
        }
        tercel_generator_start_chacha(&jobs[i]->generator, backend);
        jobs[i]->generator.ahead = jobs[i]->ahead;
        keys[i] = squeezing(&signer->secret, jobs[i]->generator.chacha_key, CHACHA_KEY_BYTES);
    }
    tercel_shake_transfer(backend, keys, count);
}

static void start_generators(const tercel_backend *backend, tercel_sign_job *const jobs[],
                             size_t count, unsigned attempt) {
    for (size_t i = 0; attempt == 0 && i < count; i++) {
        if (!jobs[i]->signer->seed_given) {
            absorb_point(backend, &jobs[i]->signer->secret, jobs[i]->point);
        }
    }
    tercel_falcon_key_generators(backend, jobs, count, attempt);
}

static void start_seeded(const tercel_backend *backend, tercel_signer *signer,
                         const tercel_options *options, const uint8_t *nonce, const uint8_t *seed,
                         size_t seed_len) {
    signer->seed_given = true;
    memcpy(signer->nonce, nonce, TERCEL_NONCE_BYTES);
    tercel_shake_init(&signer->secret);
    tercel_shake_absorb(backend, &signer->secret, seed, seed_len);
    signer->params->revision->start_message(backend, &signer->message, signer->params->logn, nonce,
                                            NULL, options);
}

const tercel_signing tercel_falcon_signing = {
    .rules = FALCON_SAMPLING_RULES,
    .random_bytes = RANDOM_MAX_BYTES,
    .ahead_bytes = {CHACHA_AHEAD_BYTES, CHACHA_AHEAD_BYTES},
    .default_engines = ENGINE_FLAGS,
    .flags = ENGINE_FLAGS,
    .start_seeded = start_seeded,
    .absorb_keys = absorb_keys_after_label,
    .derive_nonces = derive_nonces,
    .start_generators = start_generators,
};

#endif
