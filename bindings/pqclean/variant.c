/* One variant of PQClean's interface. CMakeLists.txt sets PREFIX, SCHEME, PADDED and LENGTH.
 * Work memory is on the stack, so signing takes the low-memory size. */
#include "api.h"

#include <string.h>
#include <tercel/hazmat.h>

#define JOIN(prefix, name) prefix##name
#define EXPAND_AND_JOIN(prefix, name) JOIN(prefix, name)
#define NAME(name) EXPAND_AND_JOIN(PREFIX, name)

#define PRIVATE_BYTES NAME(CRYPTO_SECRETKEYBYTES)
#define PUBLIC_BYTES NAME(CRYPTO_PUBLICKEYBYTES)
#define SIGNATURE_BYTES NAME(CRYPTO_BYTES)
#define SEED_BYTES 48

_Static_assert(PRIVATE_BYTES == TERCEL_PRIVATE_KEY_BYTES(SCHEME), "api.h has the scheme's size");
_Static_assert(PUBLIC_BYTES == TERCEL_PUBLIC_KEY_BYTES(SCHEME), "api.h has the scheme's size");

/* A signature is: header || nonce || body. A padded variant's signed message is that || message.
 * Another's is: the tail's length (2 bytes) || nonce || message || tail, where the tail is the
 * header with TAG_BIT cleared || body. */
#define BODY_OFFSET (1 + TERCEL_NONCE_BYTES)
#define MESSAGE_OFFSET (PADDED ? SIGNATURE_BYTES : 2 + TERCEL_NONCE_BYTES)
#define TAG_BIT 0x10

#ifdef RANDOMBYTES
/* PQClean's returns an int and liboqs's nothing, and PQClean ignores the result. */
void RANDOMBYTES(uint8_t *out, LENGTH len);

static int fill(void *state, uint8_t *out, size_t len) {
    (void)state;
    memset(out, 0, len);
    RANDOMBYTES(out, len);
    uint8_t any = 0;
    for (size_t i = 0; i < len; i++) {
        any |= out[i];
    }
    return any == 0; /* a function that failed has left the zeros */
}
#define SOURCE (&(const tercel_random){fill, NULL})
#elif defined(KNOWN_ANSWERS)
#error "the known answers need TERCEL_PQCLEAN_RANDOMBYTES"
#else
#define SOURCE NULL
#endif

static int status_of(tercel_result result) { return result == TERCEL_OK ? 0 : -1; }

int NAME(crypto_sign_keypair)(uint8_t *pk, uint8_t *sk) {
    _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_KEYGEN_WORK_BYTES(SCHEME)];
#ifdef RANDOMBYTES
    /* The same bytes give the same key as in PQClean, which a wallet may rely on. */
    uint8_t seed[SEED_BYTES];
    const tercel_result result =
        fill(NULL, seed, sizeof seed) != 0
            ? TERCEL_ERR_RANDOM
            : tercel_keygen_from_seed(sk, PRIVATE_BYTES, pk, PUBLIC_BYTES, SCHEME, seed,
                                      sizeof seed, work, sizeof work);
    tercel_wipe(seed, sizeof seed);
    return status_of(result);
#else
    return status_of(
        tercel_keygen(sk, PRIVATE_BYTES, pk, PUBLIC_BYTES, SCHEME, NULL, work, sizeof work));
#endif
}

static tercel_result sign(uint8_t signature[SIGNATURE_BYTES], size_t *len, const uint8_t *message,
                          size_t message_len, const uint8_t *sk) {
    _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(SCHEME)];
    const tercel_private_key key = {SCHEME, sk, PRIVATE_BYTES, false};
    const tercel_options options = {.form = PADDED ? TERCEL_FORM_PADDED : TERCEL_FORM_COMPRESSED};
#ifdef KNOWN_ANSWERS
    uint8_t nonce[TERCEL_NONCE_BYTES], seed[SEED_BYTES];
    const tercel_result result =
        fill(NULL, nonce, sizeof nonce) != 0 || fill(NULL, seed, sizeof seed) != 0
            ? TERCEL_ERR_RANDOM
            : tercel_hazmat_sign(signature, SIGNATURE_BYTES, len, &key, message, message_len,
                                 &options, nonce, sizeof nonce, seed, sizeof seed, work,
                                 sizeof work);
    tercel_wipe(seed, sizeof seed);
    return result;
#else
    return tercel_sign(signature, SIGNATURE_BYTES, len, &key, message, message_len, &options,
                       SOURCE, work, sizeof work);
#endif
}

/* NIST's lengths may be wider than size_t, but no buffer is. */
int NAME(crypto_sign_signature)(uint8_t *sig, LENGTH *siglen, const uint8_t *m, LENGTH mlen,
                                const uint8_t *sk) {
    size_t len = 0;
    const tercel_result result = sign(sig, &len, m, (size_t)mlen, sk);
    *siglen = len;
    return status_of(result);
}

int NAME(crypto_sign_verify)(const uint8_t *sig, LENGTH siglen, const uint8_t *m, LENGTH mlen,
                             const uint8_t *pk) {
    _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(SCHEME)];
    const tercel_public_key key = {SCHEME, pk, PUBLIC_BYTES, false};
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED_OR_PADDED};
    return status_of(
        tercel_verify(sig, (size_t)siglen, &key, m, (size_t)mlen, &options, work, sizeof work));
}

int NAME(crypto_sign)(uint8_t *sm, LENGTH *smlen, const uint8_t *m, LENGTH mlen,
                      const uint8_t *sk) {
    uint8_t signature[SIGNATURE_BYTES];
    size_t len = 0;
    /* The norm bound keeps a compressed signature at least 2 bytes under SIGNATURE_BYTES. */
    if (sign(signature, &len, m, (size_t)mlen, sk) != TERCEL_OK) {
        return -1;
    }
    if (mlen > 0) {
        memmove(sm + MESSAGE_OFFSET, m, (size_t)mlen);
    }
    if (PADDED) {
        memcpy(sm, signature, len);
        *smlen = len + mlen;
        return 0;
    }
    const size_t tail_len = len - TERCEL_NONCE_BYTES;
    uint8_t *tail = sm + MESSAGE_OFFSET + mlen;
    sm[0] = (uint8_t)(tail_len >> 8);
    sm[1] = (uint8_t)tail_len;
    memcpy(sm + 2, signature + 1, TERCEL_NONCE_BYTES);
    tail[0] = signature[0] ^ TAG_BIT;
    memcpy(tail + 1, signature + BODY_OFFSET, tail_len - 1);
    *smlen = 2 + len + mlen;
    return 0;
}

/* tercel_from_signed_message would refuse a padded body, which PQClean accepts here too. */
int NAME(crypto_sign_open)(uint8_t *m, LENGTH *mlen, const uint8_t *sm, LENGTH smlen,
                           const uint8_t *pk) {
    if (smlen < MESSAGE_OFFSET) {
        return -1;
    }
    uint8_t signature[SIGNATURE_BYTES];
    size_t len = SIGNATURE_BYTES, message_len = (size_t)smlen - MESSAGE_OFFSET;
    if (PADDED) {
        memcpy(signature, sm, len);
    } else {
        const size_t tail_len = (size_t)sm[0] << 8 | sm[1];
        len = TERCEL_NONCE_BYTES + tail_len;
        if (tail_len == 0 || tail_len > message_len || len > sizeof signature) {
            return -1;
        }
        message_len -= tail_len;
        const uint8_t *tail = sm + MESSAGE_OFFSET + message_len;
        signature[0] = tail[0] ^ TAG_BIT;
        memcpy(signature + 1, sm + 2, TERCEL_NONCE_BYTES);
        memcpy(signature + BODY_OFFSET, tail + 1, tail_len - 1);
    }
    if (NAME(crypto_sign_verify)(signature, len, sm + MESSAGE_OFFSET, message_len, pk) != 0) {
        return -1;
    }
    if (message_len > 0) {
        memmove(m, sm + MESSAGE_OFFSET, message_len);
    }
    *mlen = message_len;
    return 0;
}
