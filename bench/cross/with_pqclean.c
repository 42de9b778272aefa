/* PQClean's aarch64 code. PREFIX is that of its symbols, which fixes the degree. Prepared signing
 * has no public call there, so it is put together here, with the faster hash-to-point. */
#include "api.h"
#include "inner.h"
#include "randombytes.h"
#include "region.h"
#include "subject.h"

#define JOIN(prefix, name) prefix##name
#define EXPAND(prefix, name) JOIN(prefix, name)
#define PQ(name) EXPAND(PREFIX, _##name)
#define NONCE_BYTES 40

static uint8_t private_key[PQ(CRYPTO_SECRETKEYBYTES)], public_key[PQ(CRYPTO_PUBLICKEYBYTES)];
static uint8_t signature[PQ(CRYPTO_BYTES)];
static size_t signature_len;
static fpr expanded[(FALCON_LOGN + 5) * FALCON_N];
static _Alignas(64) uint8_t work[80 * FALCON_N];

int randombytes(uint8_t *output, size_t n) {
    repeatable_random(output, n);
    return 0;
}

void subject_start(const char *name) {
    REQUIRE(strtol(name + sizeof "falcon", NULL, 10) == FALCON_N);
}

void subject_keygen(void) { REQUIRE(PQ(crypto_sign_keypair)(public_key, private_key) == 0); }

void subject_prepare(void) {
    static int8_t basis[4][FALCON_N];
    size_t at = 1;
    for (size_t i = 0; i < 3; i++) {
        const unsigned width = (i < 2 ? PQ(max_fg_bits) : PQ(max_FG_bits))[FALCON_LOGN];
        at += PQ(trim_i8_decode)(basis[i], width, private_key + at, sizeof private_key - at);
    }
    REQUIRE(at == sizeof private_key);
    REQUIRE(PQ(complete_private)(basis[3], basis[0], basis[1], basis[2], work));
    PQ(expand_privkey)(expanded, basis[0], basis[1], basis[2], basis[3], work);
}

void subject_sign(const uint8_t *message, size_t len) {
    REQUIRE(PQ(crypto_sign_signature)(signature, &signature_len, message, len, private_key) == 0);
}

void subject_sign_prepared(const uint8_t *message, size_t len) {
    static uint16_t point[FALCON_N];
    static int16_t s2[FALCON_N];
    uint8_t seed[48], *nonce = signature + 1, *body = nonce + NONCE_BYTES;
    inner_shake256_context sponge;
    signature[0] = 0x30 + FALCON_LOGN;
    repeatable_random(nonce, NONCE_BYTES);
    repeatable_random(seed, sizeof seed);

    inner_shake256_init(&sponge);
    inner_shake256_inject(&sponge, nonce, NONCE_BYTES);
    inner_shake256_inject(&sponge, message, len);
    inner_shake256_flip(&sponge);
    PQ(hash_to_point_vartime)(&sponge, point, FALCON_LOGN);
    inner_shake256_ctx_release(&sponge);

    inner_shake256_init(&sponge);
    inner_shake256_inject(&sponge, seed, sizeof seed);
    inner_shake256_flip(&sponge);
    PQ(sign_tree)(s2, &sponge, expanded, point, work);
    inner_shake256_ctx_release(&sponge);
    signature_len = 1 + NONCE_BYTES + PQ(comp_encode)(body, sizeof signature - 1 - NONCE_BYTES, s2);
}

/* PQClean always does. */
void subject_hash_in_constant_time(bool wanted) { (void)wanted; }

void subject_verify(const uint8_t *message, size_t len) {
    REQUIRE(PQ(crypto_sign_verify)(signature, signature_len, message, len, public_key) == 0);
}
