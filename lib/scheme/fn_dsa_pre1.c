/* Provisional FN-DSA, as in version 0.4.0 of the fn-dsa crate. This is not FIPS 206.
 *
 *   mu    = XOF(key hash || 0 or 1 || context length || context || [OID] || message or digest)
 *   point = HashToPoint(nonce || mu)
 *
 * An ended message keeps mu in its sponge, absorbed but not permuted. An external mu arrives there
 * like any other input. */
#include "base/bytes.h"
#include "base/secret.h"
#include "scheme/private_key.h"
#include "scheme/signer.h"

static void start_message(const tercel_backend *backend, tercel_message *message,
                          const uint8_t *nonce, const uint8_t *key_hash,
                          const tercel_options *options) {
    (void)nonce;
    begin_message(message, options);
    if (options->input == TERCEL_INPUT_MU) {
        return;
    }
    const bool prehashed = options->input != TERCEL_INPUT_MESSAGE;
    const uint8_t mode[2] = {prehashed, (uint8_t)options->context_len};
    const uint8_t oid[11] = {6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, (uint8_t)options->input};
    tercel_shake_absorb(backend, &message->sponge, key_hash, KEY_HASH_BYTES);
    tercel_shake_absorb(backend, &message->sponge, mode, sizeof mode);
    tercel_shake_absorb(backend, &message->sponge, options->context, options->context_len);
    tercel_shake_absorb(backend, &message->sponge, oid, prehashed ? sizeof oid : 0);
}

/* Replaces each sponge by one that has absorbed the first `len` bytes of its output. */
static void condense(const tercel_backend *backend, tercel_shake *const sponges[], size_t count,
                     size_t len) {
    for (size_t i = 0; i < count; i++) {
        tercel_shake_pad(backend, sponges[i]);
    }
    tercel_shake_permute(backend, sponges, count);
    for (size_t i = 0; i < count; i++) {
        tercel_shake_restart(backend, sponges[i], len);
    }
}

static void end_messages(const tercel_backend *backend, tercel_message *const messages[],
                         size_t count) {
    tercel_shake *sponges[MAX_WAYS] = {NULL};
    size_t hashed = 0;
    for (size_t i = 0; i < count; i++) {
        if (messages[i]->input != TERCEL_INPUT_MU) {
            sponges[hashed++] = &messages[i]->sponge;
        }
    }
    condense(backend, sponges, hashed, TERCEL_MU_BYTES);
}

static void copy_mu(uint8_t mu[TERCEL_MU_BYTES], const tercel_message *message) {
    for (size_t i = 0; i < TERCEL_MU_BYTES / 8; i++) {
        store_le64(mu + 8 * i, message->sponge.state[i]);
    }
}

static void point_sponge(const tercel_backend *backend, tercel_shake *sponge,
                         const tercel_message *message, const uint8_t *nonce) {
    uint8_t mu[TERCEL_MU_BYTES];
    copy_mu(mu, message);
    tercel_shake_init(sponge);
    tercel_shake_absorb(backend, sponge, nonce, TERCEL_NONCE_BYTES);
    tercel_shake_absorb(backend, sponge, mu, sizeof mu);
    tercel_shake_pad(backend, sponge);
}

#ifndef TERCEL_NO_SIGN

/*   seed     = XOF(XOF(encoded f || encoded g) || mu || randomness), 40 bytes each but mu
 *   stream j = XOF(seed || j): the nonce of attempt j, and then its sampler's bytes
 * The parallel generator has eight streams XOF(seed || j || k), read a block of each in turn. Their
 * inputs are a byte longer, so its nonces are unrelated to the default ones. */
#define SEED_BYTES 40
#define PARALLEL_STREAMS 8

static void absorb_keys(const tercel_backend *backend, tercel_signer *const signers[],
                        size_t count) {
    tercel_transfer keys[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = signers[i];
        sponges[i] = &signer->secret;
        tercel_shake_init(sponges[i]);
        keys[i] = absorbing(sponges[i], (const uint8_t *)signer->key.data + 1,
                            2 * encoded_f_len(signer->params));
    }
    tercel_shake_transfer(backend, keys, count);
    condense(backend, sponges, count, SEED_BYTES);
}

static void derive_seeds(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                         size_t count) {
    tercel_transfer randomness[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = lanes[i]->signer;
        uint8_t mu[TERCEL_MU_BYTES];
        copy_mu(mu, &signer->message);
        sponges[i] = &signer->secret;
        tercel_shake_absorb(backend, sponges[i], mu, sizeof mu);
        randomness[i] = absorbing(sponges[i], signer->nonce, SEED_BYTES);
    }
    tercel_shake_transfer(backend, randomness, count);
    condense(backend, sponges, count, SEED_BYTES);
}

/* Pads the streams of an attempt in the lane's spare memory, and points its generator at them. */
static void open_streams(const tercel_backend *backend, tercel_sign_lane *lane, unsigned attempt) {
    const bool parallel = (lane->signer->flags & TERCEL_FLAG_PARALLEL_GENERATOR) != 0;
    const size_t count = parallel ? PARALLEL_STREAMS : 1;
    tercel_shake *streams = lane->spare;
    for (size_t k = 0; k < count; k++) {
        streams[k] = lane->signer->secret;
        tercel_shake_absorb(backend, &streams[k], (const uint8_t[]){(uint8_t)attempt, (uint8_t)k},
                            parallel ? 2 : 1);
        tercel_shake_pad(backend, &streams[k]);
    }
    if (parallel) {
        tercel_shake_permute_array(backend, streams, count);
    }
    tercel_generator_start_shake(&lane->generator, backend, streams, count);
}

/* The samplers run one after another, so a batch squeezes their streams beforehand. */
static void squeeze_ahead(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                          size_t count) {
    const size_t len = AHEAD_BYTES(degree_of(lanes[0]->signer->params)) - TERCEL_NONCE_BYTES;
    tercel_transfer transfers[MAX_WAYS];
    size_t serial = 0;
    for (size_t i = 0; i < count; i++) {
        tercel_generator *generator = &lanes[i]->generator;
        if (generator->stream_count == 1) {
            generator->ahead = lanes[i]->ahead;
            generator->ahead_len = len;
            transfers[serial++] = squeezing(generator->streams, lanes[i]->ahead, len);
        }
    }
    tercel_shake_transfer(backend, transfers, serial);
}

static void begin_attempt(const tercel_backend *backend, tercel_sign_lane *const lanes[],
                          size_t count, unsigned attempt) {
    tercel_transfer nonces[MAX_WAYS];
    if (attempt == 0) {
        derive_seeds(backend, lanes, count);
    }
    for (size_t i = 0; i < count; i++) {
        open_streams(backend, lanes[i], attempt);
        nonces[i] = squeezing(lanes[i]->spare, lanes[i]->signer->nonce, TERCEL_NONCE_BYTES);
    }
    tercel_shake_transfer(backend, nonces, count);
    for (size_t i = 0; i < count; i++) {
        /* Public: the signature carries it, and a dropped one is unrelated output of SHAKE256. */
        TERCEL_DECLASSIFY(lanes[i]->signer->nonce, TERCEL_NONCE_BYTES);
    }
    tercel_hash_lane_points(backend, lanes, count);
    if (count > 1) {
        squeeze_ahead(backend, lanes, count);
    }
}

#endif

static const tercel_revision fn_dsa_pre1 = {
    .order = LSB_FIRST,
    .s1_limit = 840,
    .s2_limit = 840,
    .key_in_ntt_form = true,
    .binds_message_to_key = true,
    .compressed_tag = 0x30,
    .start_message = start_message,
    .end_messages = end_messages,
    .point_sponge = point_sponge,
#ifndef TERCEL_NO_SIGN
    .random_bytes = SEED_BYTES,
    .flags = TERCEL_FLAG_PARALLEL_GENERATOR,
    .absorb_keys = absorb_keys,
    .begin_attempt = begin_attempt,
#endif
};

/* 1 / sigma is one unit in the last place below Falcon's. */
const tercel_params tercel_fn_dsa_pre1_512 = {
    .scheme = TERCEL_FN_DSA_PRE1_512,
    .name = "fn-dsa-pre1-512",
    .revision = &fn_dsa_pre1,
    .rules = {9, true, true, 0x3F78B6C2DE64C7C9U, SIGMA_MIN_512_BITS},
    .padded_len = 666,
};

const tercel_params tercel_fn_dsa_pre1_1024 = {
    .scheme = TERCEL_FN_DSA_PRE1_1024,
    .name = "fn-dsa-pre1-1024",
    .revision = &fn_dsa_pre1,
    .rules = {10, true, true, 0x3F78531EF6311AE2U, SIGMA_MIN_1024_BITS},
    .padded_len = 1280,
};
