/* The self-test. A flipped bit in a sampler table can leak the key while signatures still verify.
 */
#include "api/arguments.h"
#include "api/dispatch.h"
#include "base/bytes.h"
#include "api/table_check.h"
#include "base/secret.h"

#define SCHEME TERCEL_FALCON_512

static const uint8_t text[TERCEL_NONCE_BYTES] = "seed, nonce and message of a self-test";
static const tercel_options options = {.form = TERCEL_FORM_PADDED};

/* On the right message and on a wrong one. */
static bool verdicts_hold(const uint8_t *signature, size_t len, const uint8_t *encoded_key,
                          void *work) {
    const tercel_public_key key = {SCHEME, encoded_key, TERCEL_PUBLIC_KEY_BYTES(SCHEME), false};
    const size_t work_len = TERCEL_VERIFY_WORK_BYTES(SCHEME);
    return tercel_verify(signature, len, &key, text, sizeof text, &options, work, work_len) ==
               TERCEL_OK &&
           tercel_verify(signature, len, &key, text, sizeof text - 1, &options, work, work_len) ==
               TERCEL_ERR_SIGNATURE_INVALID;
}

#if defined(TERCEL_NO_KEYGEN) || defined(TERCEL_NO_BINARY64)
#include "api/known_signature.h"

#define WORK_BYTES TERCEL_VERIFIER_SELF_TEST_WORK_BYTES
_Static_assert(TERCEL_VERIFY_WORK_BYTES(SCHEME) <= WORK_BYTES, "sizes.h");

#define known_answer_holds(backend, work) \
    verdicts_hold(known_signature, sizeof known_signature, known_public_key, work)
#else

#define WORK_BYTES TERCEL_SELF_TEST_WORK_BYTES
#define DIGEST_BYTES 16

static bool answer_is(const tercel_backend *backend, tercel_shake *sponge, uint64_t low,
                      uint64_t high) {
    uint8_t digest[DIGEST_BYTES];
    tercel_shake_pad(backend, sponge);
    tercel_shake_squeeze(backend, sponge, digest, sizeof digest);
    return load_le64(digest) == low && load_le64(digest + 8) == high;
}

typedef struct {
    uint8_t work[TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(SCHEME)];
    uint8_t private_key[TERCEL_PRIVATE_KEY_BYTES(SCHEME)];
    uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(SCHEME)];
} test_memory;

_Static_assert(sizeof(test_memory) <= TERCEL_SELF_TEST_WORK_BYTES, "sizes.h");

/* A key from a seed, a signature with it, and its verification. */
static bool known_answer_holds(const tercel_backend *backend, test_memory *m) {
    const tercel_private_key private_key = {SCHEME, m->private_key, sizeof m->private_key, false};
    size_t len = 0;
    if (tercel_keygen_from_seed(m->private_key, sizeof m->private_key, m->public_key,
                                sizeof m->public_key, SCHEME, text, sizeof text, m->work,
                                sizeof m->work) != TERCEL_OK ||
        tercel_hazmat_sign(m->signature, sizeof m->signature, &len, &private_key, text, sizeof text,
                           &options, text, sizeof text, text, sizeof text, m->work,
                           sizeof m->work) != TERCEL_OK) {
        return false;
    }
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    tercel_shake_absorb(backend, &sponge, m->public_key, sizeof m->public_key);
    tercel_shake_absorb(backend, &sponge, m->signature, len);
    return answer_is(backend, &sponge, 0xA662E4F1F81659F6U, 0x46D84D26F24D74EFU) &&
           verdicts_hold(m->signature, len, m->public_key, m->work);
}
#endif

tercel_result tercel_self_test(void *work, size_t work_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    RETURN_IF_ERROR(check_work(work, work_len, WORK_BYTES));
    const bool passed = tercel_tables_are_whole(backend) &&
                        (tercel_params_of(SCHEME) == NULL || known_answer_holds(backend, work));
    wipe(work, WORK_BYTES);
    return passed ? TERCEL_OK : TERCEL_ERR_FAULT;
}
