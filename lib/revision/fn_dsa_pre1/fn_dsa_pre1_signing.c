/*   seed     = XOF(XOF(encoded f || encoded g) || mu || randomness), 40 bytes each but mu
 *   stream j = XOF(seed || j): the nonce of attempt j, and then its sampler's bytes
 * The parallel generator has eight streams XOF(seed || j || k), read a block of each in turn. Their
 * inputs are a byte longer, so its nonces are unrelated to the default ones. */
#include "revision/fn_dsa_pre1/fn_dsa_pre1.h"
#include "revision/signing.h"

#ifndef TERCEL_NO_SIGN

#define FN_DSA_SEED_BYTES 40

static void hash_f_and_g(const tercel_backend *backend, tercel_signer *const signers[],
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
    tercel_shake_condense(backend, sponges, count, FN_DSA_SEED_BYTES);
}

static void derive_seeds(const tercel_backend *backend, tercel_sign_job *const jobs[],
                         size_t count) {
    tercel_transfer randomness[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        tercel_signer *signer = jobs[i]->signer;
        uint8_t mu[TERCEL_MU_BYTES];
        copy_mu(mu, &signer->message);
        sponges[i] = &signer->secret;
        tercel_shake_absorb(backend, sponges[i], mu, sizeof mu);
        randomness[i] = absorbing(sponges[i], signer->randomness, FN_DSA_SEED_BYTES);
    }
    tercel_shake_transfer(backend, randomness, count);
    tercel_shake_condense(backend, sponges, count, FN_DSA_SEED_BYTES);
}

/* Pads the streams of an attempt, and points the job's generator at them. */
static void open_streams(const tercel_backend *backend, tercel_sign_job *job, unsigned attempt) {
    const bool parallel = (job->signer->flags & TERCEL_FLAG_PARALLEL_GENERATOR) != 0;
    const size_t count = parallel ? MOST_STREAMS : 1;
    tercel_shake *streams = job->streams;
    for (size_t k = 0; k < count; k++) {
        streams[k] = job->signer->secret;
        tercel_shake_absorb(backend, &streams[k], (const uint8_t[]){(uint8_t)attempt, (uint8_t)k},
                            parallel ? 2 : 1);
        tercel_shake_pad(backend, &streams[k]);
    }
    if (parallel) {
        tercel_shake_permute_array(backend, streams, count);
    }
    tercel_generator_start_shake(&job->generator, backend, streams, count);
}

static void draw_nonces(const tercel_backend *backend, tercel_sign_job *const jobs[], size_t count,
                        unsigned attempt) {
    tercel_transfer nonces[MAX_WAYS];
    if (attempt == 0) {
        derive_seeds(backend, jobs, count);
    }
    for (size_t i = 0; i < count; i++) {
        open_streams(backend, jobs[i], attempt);
        nonces[i] = squeezing(jobs[i]->streams, jobs[i]->signer->nonce, TERCEL_NONCE_BYTES);
    }
    tercel_shake_transfer(backend, nonces, count);
    for (size_t i = 0; i < count; i++) {
        /* Public: the signature carries it, and a dropped one is unrelated output of SHAKE256. */
        TERCEL_DECLASSIFY(jobs[i]->signer->nonce, TERCEL_NONCE_BYTES);
    }
}

/* The generators started with the nonces. The samplers run one after another, so a batch squeezes
 * their streams beforehand. */
static void squeeze_ahead(const tercel_backend *backend, tercel_sign_job *const jobs[],
                          size_t count, MAYBE_UNUSED unsigned attempt) {
    const size_t len = MOST_AHEAD_BYTES(degree_of(jobs[0]->signer->params)) - TERCEL_NONCE_BYTES;
    tercel_transfer transfers[MAX_WAYS];
    size_t serial = 0;
    for (size_t i = 0;
         MAX_WAYS > 1 && count > 1 && !jobs[0]->engine->takes_only_a_seed && i < count; i++) {
        tercel_generator *generator = &jobs[i]->generator;
        if (generator->stream_count == 1) {
            generator->ahead = jobs[i]->ahead;
            generator->ahead_len = len;
            transfers[serial++] = squeezing(generator->streams, jobs[i]->ahead, len);
        }
    }
    tercel_shake_transfer(backend, transfers, serial);
}

/* 1 / sigma is one unit in the last place below Falcon's. */
const tercel_signing tercel_fn_dsa_pre1_signing = {
    .rules = {{9, true, true, 0x3F78B6C2DE64C7C9U, SIGMA_MIN_512_BITS},
              {10, true, true, 0x3F78531EF6311AE2U, SIGMA_MIN_1024_BITS}},
    .random_bytes = FN_DSA_SEED_BYTES,
    .stream_bytes = MOST_STREAMS * sizeof(tercel_shake),
    .ahead_bytes = {MOST_AHEAD_BYTES(512), MOST_AHEAD_BYTES(1024)},
    .default_engines = TERCEL_FLAG_REFERENCE, /* for the known answers */
    .flags = ENGINE_FLAGS | TERCEL_FLAG_PARALLEL_GENERATOR,
    .absorb_keys = hash_f_and_g,
    .draw_nonces = draw_nonces,
    .start_generators = squeeze_ahead,
};

#endif
