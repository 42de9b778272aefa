/* Round-3 Falcon, and Algorand's deterministic variant of it. Both hash nonce || message to the
 * point, and key ChaCha20 for each attempt from one secret SHAKE256 stream. */
#include "base/secret.h"
#include "scheme/signer.h"

static void start_message(const tercel_backend *backend, tercel_message *message,
                          const uint8_t *nonce, const uint8_t *key_hash,
                          const tercel_options *options) {
    (void)key_hash;
    begin_message(message, options);
    tercel_shake_absorb(backend, &message->sponge, nonce, TERCEL_NONCE_BYTES);
}

/* The nonce is version || logn || "FALCON_DET" || zeros, and a signature carries the version. */
static void start_deterministic_message(const tercel_backend *backend, tercel_message *message,
                                        const uint8_t *version, const uint8_t *key_hash,
                                        const tercel_options *options) {
    const uint8_t nonce[TERCEL_NONCE_BYTES] = {*version, 10,  'F', 'A', 'L', 'C',
                                               'O',      'N', '_', 'D', 'E', 'T'};
    start_message(backend, message, nonce, key_hash, options);
}

static void end_messages(const tercel_backend *backend, tercel_message *const messages[],
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        tercel_shake_pad(backend, &messages[i]->sponge);
    }
}

static void point_sponge(const tercel_backend *backend, tercel_shake *sponge,
                         const tercel_message *message, const uint8_t *nonce) {
    (void)backend;
    (void)nonce;
    if (sponge != &message->sponge) {
        *sponge = message->sponge;
    }
}

#ifndef TERCEL_NO_SIGN

/* Randomised signing derives what the reference draws:
 *   nonce || seed = XOF("Tercel Falcon 1" || 0 || private key || form || 48 random bytes)
 *   stream        = XOF(seed || the first 32 coefficients of the point, 16 bits each, low first)
 * So the stream is a function of the point, and one point cannot get two signatures. */
#define SEED_BYTES 48
#define POINT_DIGEST_VALUES 32

static void absorb_prefixed_keys(const tercel_backend *backend, tercel_signer *const signers[],
                                 size_t count, const uint8_t *prefix, size_t prefix_len) {
    tercel_transfer keys[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = signers[i];
        tercel_shake_init(&signer->secret);
        tercel_shake_absorb(backend, &signer->secret, prefix, prefix_len);
        keys[i] = absorbing(&signer->secret, signer->key.data, signer->key.len);
    }
    tercel_shake_transfer(backend, keys, count);
}

static void absorb_keys(const tercel_backend *backend, tercel_signer *const signers[],
                        size_t count) {
    static const uint8_t domain[16] = "Tercel Falcon 1";
    absorb_prefixed_keys(backend, signers, count, domain, sizeof domain);
}

/* The deterministic stream is XOF(logn || private key || message). */
static void absorb_deterministic_keys(const tercel_backend *backend, tercel_signer *const signers[],
                                      size_t count) {
    absorb_prefixed_keys(backend, signers, count, (const uint8_t[]){10}, 1);
}

/* Each twin sets its own version: one seed must never serve two. */
static void set_versions(const tercel_backend *backend, tercel_signer *const signers[],
                         size_t count) {
    (void)backend;
    for (size_t i = 0; i < count; i++) {
        signers[i]->nonce[0] = 0;
    }
}

static void derive_nonces(const tercel_backend *backend, tercel_signer *const signers[],
                          size_t count) {
    tercel_transfer nonces[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = signers[i];
        tercel_shake_absorb(backend, &signer->secret, (const uint8_t[]){(uint8_t)signer->form}, 1);
        tercel_shake_absorb(backend, &signer->secret, signer->nonce, RANDOM_MAX_BYTES);
        nonces[i] = squeezing(&signer->secret, signer->nonce, TERCEL_NONCE_BYTES);
    }
    tercel_shake_finish(backend, nonces, count);
    for (size_t i = 0; i < count; i++) {
        /* Public: the signature carries it. */
        TERCEL_DECLASSIFY(signers[i]->nonce, TERCEL_NONCE_BYTES);
        tercel_shake_restart(backend, &signers[i]->secret, SEED_BYTES);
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

static void begin_attempt(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                          size_t count, unsigned attempt) {
    tercel_transfer keys[MAX_WAYS];
    tercel_hash_lane_points(backend, lanes, count);
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = lanes[i]->signer;
        if (attempt == 0) {
            if (!signer->seed_given && !signer->params->revision->deterministic) {
                absorb_point(backend, &signer->secret, lanes[i]->point);
            }
            tercel_shake_pad(backend, &signer->secret);
        }
        tercel_generator_start_chacha(&lanes[i]->generator, backend);
        keys[i] = squeezing(&signer->secret, lanes[i]->generator.chacha_key, CHACHA_KEY_BYTES);
    }
    tercel_shake_transfer(backend, keys, count);
}

#endif

static const tercel_revision falcon = {
    .order = MSB_FIRST,
    .s1_limit = Q_HALF,
    .s2_limit = 2047,
    .compressed_tag = 0x30,
    .ct_tag = 0x50,
    .start_message = start_message,
    .end_messages = end_messages,
    .point_sponge = point_sponge,
#ifndef TERCEL_NO_SIGN
    .random_bytes = RANDOM_MAX_BYTES,
    .absorb_keys = absorb_keys,
    .derive_nonces = derive_nonces,
    .begin_attempt = begin_attempt,
#endif
};

static const tercel_revision deterministic_falcon = {
    .order = MSB_FIRST,
    .s1_limit = Q_HALF,
    .s2_limit = 2047,
    .deterministic = true,
    .compressed_tag = 0xB0,
    .ct_tag = 0xD0,
    .start_message = start_deterministic_message,
    .end_messages = end_messages,
    .point_sponge = point_sponge,
#ifndef TERCEL_NO_SIGN
    .absorb_keys = absorb_deterministic_keys,
    .derive_nonces = set_versions,
    .begin_attempt = begin_attempt,
#endif
};

#define RULES_512 {.logn = 9, .inverse_sigma = 0x3F78B6C2DE64C7CAU, .sigma_min = SIGMA_MIN_512_BITS}
#define RULES_1024 \
    {.logn = 10, .inverse_sigma = 0x3F78531EF6311AE3U, .sigma_min = SIGMA_MIN_1024_BITS}

const tercel_params tercel_falcon_512 = {
    TERCEL_FALCON_512, "falcon-512", &falcon, RULES_512, 752, 666, 809};
const tercel_params tercel_falcon_1024 = {
    TERCEL_FALCON_1024, "falcon-1024", &falcon, RULES_1024, 1462, 1280, 1577};
const tercel_params tercel_falcon_det_1024 = {
    TERCEL_FALCON_DET_1024, "falcon-det-1024", &deterministic_falcon, RULES_1024, 1423, 0, 1538};
