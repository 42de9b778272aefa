/* The self-test. A flipped bit in a sampler table can leak the key while signatures still verify.
 */
#include "api/arguments.h"
#include "api/dispatch.h"
#include "base/bytes.h"
#include "api/table_check.h"
#include "base/secret.h"

#define SCHEME TERCEL_FALCON_512

#if defined(TERCEL_NO_KEYGEN) || defined(TERCEL_NO_BINARY64)
#define known_answer_holds(backend, work) true
#else

#define DIGEST_BYTES 16

static bool digest_is(const tercel_backend *backend, tercel_shake *sponge, uint64_t low,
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

/* A key from a seed, a signature with it, and its verification on the right and a wrong message. */
static bool known_answer_holds(const tercel_backend *backend, test_memory *m) {
    static const uint8_t text[TERCEL_NONCE_BYTES] = "seed, nonce and message of a self-test";
    const tercel_private_key private_key = {SCHEME, m->private_key, sizeof m->private_key, false};
    const tercel_public_key public_key = {SCHEME, m->public_key, sizeof m->public_key, false};
    const tercel_options options = {.form = TERCEL_FORM_PADDED};
    size_t len = 0;
    if (tercel_params_of(SCHEME) == NULL) {
        return true;
    }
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
    return digest_is(backend, &sponge, 0xA662E4F1F81659F6U, 0x46D84D26F24D74EFU) &&
           tercel_verify(m->signature, len, &public_key, text, sizeof text, &options, m->work,
                         sizeof m->work) == TERCEL_OK &&
           tercel_verify(m->signature, len, &public_key, text, sizeof text - 1, &options, m->work,
                         sizeof m->work) == TERCEL_ERR_SIGNATURE_INVALID;
}
#endif

tercel_result tercel_self_test(void *work, size_t work_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    RETURN_IF_ERROR(check_work(work, work_len, TERCEL_SELF_TEST_WORK_BYTES));
    const bool passed = tercel_tables_are_whole(backend) && known_answer_holds(backend, work);
    wipe(work, TERCEL_SELF_TEST_WORK_BYTES);
    return passed ? TERCEL_OK : TERCEL_ERR_FAULT;
}
